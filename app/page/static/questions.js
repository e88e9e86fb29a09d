// Questions with a few answers, in one dialog.
import { $, element, printed } from "./dom.js";
import { command } from "./server.js";
import { UNREAD, capital, cardIndex, cardName, isRed, pileName, say } from "./words.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const COUNTS = [..."0123456789"];

export const answer = (value, text, attributes = {}) => element("button", { value, ...attributes }, text);
const chosenIf = (isChosen) => (isChosen ? { "aria-current": true, autofocus: "" } : {});

// Gives the chosen button's value, or "".
export function question(title, buttons, kind = "") {
  const dialog = $("#question");
  $("#question-title").textContent = title;
  $("#answers").className = kind;
  $("#answers").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

export const confirmed = (title, yes) => question(title, [answer("yes", yes, { class: "primary" })]);

export async function correctCard(card, spot) {
  const button = (other) =>
    answer(other, printed("index", cardIndex(other)), { class: isRed(other) ? "red" : "", "aria-label": cardName(other), ...chosenIf(other === card) });
  const really = await question(card === UNREAD ? say("which unread") : say("which really", { card: cardName(card) }), DECK.map(button), "deck");
  if (really) await command("correct", { card, really, spot });
}

export async function correctCount(column, counted) {
  const buttons = COUNTS.map((count) => answer(count, count, { class: "large", ...chosenIf(count === `${counted}`) }));
  const down = await question(say("how many", { column }), buttons);
  if (down) await command("count", { column, down });
}

// Two cards that were read alike are told apart by their piles.
export async function disputeFoul(foul, spots, canRetract) {
  const suspects = foul.cards.flatMap((card) => {
    const alike = Object.keys(spots).filter((spot) => spots[spot].card === card), name = capital(cardName(card));
    return alike.length > 1 ? alike.map((spot) => ({ card, spot, name: `${name} (${pileName(spot)})` })) : [{ card, name }];
  });
  const buttons = suspects.map(({ name }, n) => answer(n, name, { class: "large" }));
  if (canRetract) buttons.push(answer("none", say("none misread")));
  const chosen = suspects.length ? await question(say("which misread"), buttons) : "none";
  if (chosen === "none") await command("retract", foul);
  else if (chosen) await correctCard(suspects[chosen].card, suspects[chosen].spot);
}

export async function dealByNumber() {
  const field = element("input", { type: "number", min: 1, max: 2 ** 31 - 1, required: "", autofocus: "", "aria-labelledby": "question-title" });
  const deal = answer("deal", say("by number"), { class: "primary" });
  // Enter would press the dialog's first button, which cancels.
  field.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), deal.click());
  if (await question(say("which number"), [field, deal])) await command("deal", { number: field.valueAsNumber });
}
