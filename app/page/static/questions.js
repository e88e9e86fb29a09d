// Questions with a few answers, in one dialog.
import { $, element } from "./dom.js";
import { command } from "./server.js";
import { capital, cardIndex, cardName, isRed, say } from "./words.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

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

export async function correctCard(card) {
  const button = (other) => {
    const chosen = other === card ? { "aria-current": true, autofocus: "" } : {};
    return element("button", { value: other, class: isRed(other) ? "red" : "", "aria-label": cardName(other), ...chosen }, cardIndex(other));
  };
  const really = await question(say("which really", { card: cardName(card) }), DECK.map(button), "deck");
  if (really) await command("correct", { card, really });
}

export async function disputeFoul(foul, canRetract) {
  const buttons = foul.cards.map((card) => element("button", { value: card, class: "large" }, capital(cardName(card))));
  if (canRetract) buttons.push(element("button", { value: "none" }, say("none misread")));
  const answer = foul.cards.length ? await question(say("which misread"), buttons) : "none";
  if (answer === "none") await command("retract", foul);
  else if (answer) await correctCard(answer);
}
