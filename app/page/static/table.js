// A clean drawing of a table, with each pile where it lies on the real one.
import { element, printed, rebuild } from "./dom.js";
import { UNREAD, capital, cardIndex, cardName, isRed, pileName, say, sign } from "./words.js";

const CARD = 1.36, FACE_STEP = 0.44, BACK_STEP = 0.14, FAN_STEP = 0.56; // in card widths, as in cards.css
const PITCH = 1.14, ROW = 1.5, NUMBER = 0.5, OVERLAP = 0.45;
const ABOVE = -1, BELOW = 99; // rows
const bare = (columns) => Array(columns).fill({ down: 0, up: [] });
export const EMPTY = {
  klondike: { columns: bare(7), foundations: [], waste: [], stock: false },
  freecell: { game: "freecell", columns: bare(8), foundations: [], cells: [] },
  pyramid: { game: "pyramid", rows: Array.from({ length: 7 }, (_, row) => Array(row + 1).fill(null)), turned: null, waste: [], stock: 0 },
  spider: { game: "spider", columns: bare(10), stock: 0, removed: [] },
};

const count = (pile) => (Array.isArray(pile) ? pile.length : Number(pile));
const back = (text = "", more = {}) => element("div", { class: "card back", "aria-hidden": true, ...more }, text);

export function face(card, spot = null, { doubts = [], wrong = [], moved = [] } = {}, onCard = null) {
  if (card === "up") return element("div", { class: "card moved", "aria-hidden": true }, printed("pip", "♠\ufe0e"));
  const isUnread = card === UNREAD;
  const flags = { unread: isUnread, red: isRed(card), doubt: doubts.includes(spot), wrong: wrong.includes(card), moved: moved.includes(card) || moved.includes(spot) };
  const attributes = {
    class: ["card", ...Object.keys(flags).filter((flag) => flags[flag])].join(" "),
    "aria-label": [capital(cardName(card)), flags.doubt && say("unsure"), flags.wrong && say("foul")].filter(Boolean).join(", "),
    "data-key": spot,
    "data-card": card,
    ...(onCard ? { onclick: () => onCard(card, spot) } : { role: "img" }),
  };
  const [index, pip] = isUnread ? ["?", "?"] : [cardIndex(card), sign(card)];
  return element(onCard ? "button" : "div", attributes, printed("index", index), printed("pip", pip));
}

// For a table that no camera has seen.
const above = (cards, length, first) => Array.from({ length }, (_, number) => ({ number, card: cards[number], seat: [first + number, ABOVE] }));

const tops = (kind, label, seats, marks, onCard) =>
  seats.map(({ number, card, seat }) => ({ label: say(label), seat, cards: card ? [face(card, `${kind} ${number} -1`, marks, onCard)] : [] }));

function column({ down, up }, n, marks, { onCard, onCount }, isOpen) {
  const onclick = !isOpen && onCount && (() => onCount(n + 1, down === null ? null : count(down)));
  const hidden = down === null ? say("uncounted") : say("face down", { count: count(down) });
  const label = pileName(`column ${n}`) + (isOpen ? "" : `, ${hidden}`);
  const asButton = { onclick, "aria-label": label, "data-key": `count ${n}` };
  return {
    label,
    seat: [n, 0],
    head: onclick ? element("button", { class: "number", ...asButton }, `${n + 1}`) : element("div", { class: "number", "aria-hidden": true }, `${n + 1}`),
    cards: [...Array.from({ length: count(down) }, () => back("", { onclick: onclick || null })), ...up.map((card, depth) => face(card, `column ${n} ${depth}`, marks, onCard))],
    height: CARD + count(down) * BACK_STEP + Math.max(up.length - 1, 0) * FACE_STEP,
  };
}

const stockCards = (stock, marks) => (count(stock) ? [back(stock === true ? "" : `${count(stock)}`, marks.drawing ? { class: "card back moved" } : {})] : []);

function klondike(table, marks, { onCard }) {
  const seats = table.seats ?? { stock: [0, ABOVE], waste: [1, ABOVE], foundations: above(table.foundations, 4, 3) };
  const stock = stockCards(table.stock, marks);
  const fan = table.waste.slice(-(marks.draw ?? 1));
  const waste = fan.flatMap((card, n) => (card !== UNREAD || n === fan.length - 1 ? [face(card, `waste 0 ${n - fan.length}`, marks, onCard)] : []));
  const talon = [
    { label: say("stock"), seat: seats.stock, cards: stock },
    { label: say("waste"), seat: seats.waste, cards: waste, kind: "waste", width: 1 + FAN_STEP * Math.max(waste.length - 1, 0) },
  ];
  return [...talon.filter(({ seat }) => seat), ...tops("foundation", "foundations", seats.foundations, marks, onCard)];
}

function freecell(table, marks, { onCard }) {
  const seats = table.seats ?? { cells: above(table.cells, Math.max(marks.cells ?? 4, table.cells.length), 0), foundations: above(table.foundations, 4, 4) };
  const cells = tops("cell", "cell", seats.cells, marks, onCard).map((pile) => ({ ...pile, kind: "cell" }));
  return [...cells, ...tops("foundation", "foundations", seats.foundations, marks, onCard)];
}

// A stock with cards that have never shown may hold fewer than it seems to.
function pyramid(table, marks, { onCard }) {
  const one = (card, spot) => (card ? [face(card, `${spot} -1`, marks, onCard)] : []);
  const places = table.rows.flatMap((cards, row) =>
    cards.map((card, n) => ({ label: say("row", { row: row + 1 }), seat: [n + (6 - row) / 2, row * OVERLAP], kind: table.rows[row + 1]?.slice(n, n + 2).some(Boolean) ? "covered" : "", cards: one(card, `place ${(row * (row + 1)) / 2 + n}`) })));
  return [
    { label: say("stock"), seat: [-1, 0], cards: stockCards(table.stock?.includes?.(UNREAD) || table.stock, marks) },
    { label: say("turned"), seat: [0, 0], cards: one(table.turned, "turned 0") },
    { label: say("waste"), seat: [1, 0], cards: one(table.waste.at(-1), "waste 0") },
    ...places.filter(({ cards }) => cards.length),
    { kind: "room", seat: [6, 6 * OVERLAP] },
  ];
}

function spider(table, marks) {
  const runs = Math.ceil(table.removed.length / 13);
  const taken = { label: say("runs off", { count: runs }), seat: [9, ABOVE], cards: [back(`${runs}/8`)] };
  return [{ label: say("stock"), seat: [0, ABOVE], cards: stockCards(table.stock, marks) }, ...(runs ? [taken] : [])];
}

const OTHER_PILES = { klondike, freecell, pyramid, spider };

export function drawTable(node, table, marks = {}, taps = {}) {
  rebuild(node, [table, marks, Object.keys(taps)], () => {
    const columns = (table.columns ?? []).map((one, n) => column(one, n, marks, taps, table.game === "freecell"));
    const longest = Math.max(...columns.map(({ height }) => height), 2 * CARD);
    const piles = [...OTHER_PILES[table.game ?? "klondike"](table, marks, taps), ...columns].map(({ seat: [across, row], ...pile }) => {
      const y = row === BELOW ? longest + ROW - CARD : row * ROW - (row < 0 ? NUMBER - 0.1 : 0);
      return { width: 1, height: CARD, kind: "", ...pile, x: across * PITCH, y };
    });
    const left = Math.min(...piles.map(({ x }) => x)), top = Math.min(...piles.map(({ y }) => y), -NUMBER);
    const placed = (made, sizes) => {
      for (const [name, size] of Object.entries(sizes)) made.style.setProperty(`--${name}`, size);
      return made;
    };
    const drawn = piles.filter(({ kind }) => kind !== "room").map(({ label, head, cards, kind, x, y }) => {
      const attributes = { class: `pile ${kind} ${cards.length ? "" : "empty"}`, role: "group", "aria-label": cards.length ? label : `${label}, ${say("empty")}` };
      return placed(element("div", attributes, ...(head ? [head] : []), ...cards), { x: x - left, y: y - top });
    });
    const [wide, deep] = [Math.max(...piles.map(({ x, width }) => x + width)), Math.max(...piles.map(({ y, height }) => y + height), longest)];
    return [placed(element("div", { class: "layout" }, ...drawn), { wide: wide - left, deep: deep - top })];
  });
}
