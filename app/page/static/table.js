// A clean drawing of a table.
import { element, rebuild } from "./dom.js";
import { capital, cardIndex, cardName, isRed, say, sign } from "./words.js";

const CARD = 1.36, FACE_STEP = 0.44, BACK_STEP = 0.14; // in card widths, as in cards.css
export const EMPTY = { columns: Array(7).fill({ down: 0, up: [] }), foundations: [], waste: [], stock: false };

const count = (pile) => (Array.isArray(pile) ? pile.length : Number(pile));
const back = (text = "", more = "") => element("div", { class: `card back ${more}`, "aria-hidden": true }, text);

export function face(card, { doubts = [], wrong = [], moved = [], onTap = null } = {}) {
  if (card === "??") return element("div", { class: "card back", role: "img", "aria-label": say("unknown card") }, "?");
  if (card === "up") return element("div", { class: "card moved", "aria-hidden": true }, element("span", { class: "pip" }, "♠\ufe0e"));
  const flags = { red: isRed(card), doubt: doubts.includes(card), wrong: wrong.includes(card), moved: moved.includes(card) };
  const label = [capital(cardName(card)), flags.doubt && say("unsure"), flags.wrong && say("foul")].filter(Boolean).join(", ");
  const attributes = {
    class: ["card", ...Object.keys(flags).filter((flag) => flags[flag])].join(" "),
    "aria-label": label,
    "data-key": card,
    ...(onTap ? { onclick: () => onTap(card) } : { role: "img" }),
  };
  const parts = [element("span", { class: "index" }, cardIndex(card)), element("span", { class: "pip" }, sign(card))];
  return element(onTap ? "button" : "div", attributes, ...parts);
}

export function drawTable(node, table, marks = {}) {
  rebuild(node, [table, marks, Boolean(marks.onTap)], () => {
    const faces = (cards) => cards.map((card) => face(card, marks));
    const pile = (label, cards, kind = "") =>
      element("div", { class: `pile ${kind} ${cards.length ? "" : "empty"}`, role: "group", "aria-label": cards.length ? label : `${label}, ${say("empty")}` }, ...cards);
    const left = count(table.stock), stock = table.stock ? [back(table.stock === true ? "" : `${left}`, marks.drawing ? "moved" : "")] : [];
    const columns = table.columns.map(({ down, up }, n) => {
      const label = [say("column", { column: n + 1 }), count(down) && say("face down", { count: count(down) })].filter(Boolean).join(", ");
      return pile(label, [...Array.from({ length: count(down) }, () => back()), ...faces(up)]);
    });
    const layout = element(
      "div",
      { class: "layout" },
      pile(say("stock"), stock),
      pile(say("waste"), faces(table.waste.slice(-(marks.draw ?? 1)).filter((card, n, top) => card !== "??" || n === top.length - 1)), "waste"),
      ...[0, 1, 2, 3].map((n) => pile(say("foundations"), faces(table.foundations.slice(n, n + 1)))),
      ...table.columns.map((_, n) => element("div", { class: "number", "aria-hidden": true }, `${n + 1}`)),
      ...columns,
    );
    const longest = Math.max(...table.columns.map(({ down, up }) => count(down) * BACK_STEP + (up.length - 1) * FACE_STEP), 1.5);
    layout.style.setProperty("--depth", 2 * CARD + 0.6 + longest);
    return [layout];
  });
}
