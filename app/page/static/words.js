// The server holds every sentence, in both languages.
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
let vocabulary = { language: null, phrases: {}, cards: {} };

export const UNREAD = "??";
export const language = () => vocabulary.language;
export const say = (name, values = {}) => (vocabulary.phrases[name] ?? "").replace(/\{(\w+)\}/g, (_, key) => values[key]);
export const cardName = (card) => vocabulary.cards[card] ?? say("unknown card");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const isRed = (card) => "HD".includes(card[1]);
export const sign = (card) => `${SIGNS[card[1]]}\ufe0e`; // as text, not as an emoji

// Of a spot, such as "column 0 2".
export function pileName(spot) {
  const [kind, number] = spot.split(" ");
  return say(kind === "foundation" ? "foundations" : kind, { column: Number(number) + 1 });
}

export function cardIndex(card) {
  const letter = say("letters").split(" ")["AJQK".indexOf(card[0])];
  return (letter ?? card[0].replace("T", "10")) + sign(card);
}

// Only a proof is 0 or 100 %.
export function percent(chance) {
  if (chance > 0.99 && chance < 1) return "> 99 %";
  return chance > 0 && chance < 0.01 ? "< 1 %" : `${Math.round(100 * chance)} %`;
}

export function useWords(fetched) {
  vocabulary = fetched;
  document.documentElement.lang = fetched.language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) node.setAttribute("aria-label", say(node.dataset.label));
}
