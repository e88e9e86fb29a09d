// Guides a beginner through the deal, a row at a time.
import { EMPTY } from "./table.js";
import { cardName, say } from "./words.js";

function klondike(row) {
  const phrase = row === 1 ? "deal first" : row === 7 ? "deal last" : "deal row";
  const columns = EMPTY.klondike.columns.map((_, n) => ({ down: Math.min(n, row), up: n < row ? ["up"] : [] }));
  return { text: say(phrase, { column: row }), table: { columns, stock: row === 7 } };
}

// A numbered deal is `wanted`, and has its cards named.
function freecell(row, wanted) {
  const whole = wanted?.columns.map(({ up }) => up) ?? EMPTY.freecell.columns.map((_, n) => Array(n < 4 ? 7 : 6).fill("up"));
  const named = wanted && say("numbered row", { cards: whole.flatMap((up) => up.slice(row - 1, row)).map(cardName).join(", ") });
  const text = named ?? say(row === 1 ? "freecell first" : row === 7 ? "freecell last" : "freecell row");
  return { text, table: { columns: whole.map((up) => ({ down: 0, up: up.slice(0, row) })) } };
}

function pyramid(row) {
  const rows = EMPTY.pyramid.rows.map((places, n) => places.map(() => (n < row ? "up" : null)));
  return { text: say(row === 1 ? "pyramid first" : row === 7 ? "pyramid last" : "pyramid row", { count: row }), table: { rows, stock: row === 7 } };
}

function spider(row) {
  const columns = EMPTY.spider.columns.map((_, n) => ({ down: Math.min(row, n < 4 ? 5 : 4), up: row === 6 ? ["up"] : [] }));
  return { text: say(`spider ${{ 1: "first", 5: "short", 6: "last" }[row] ?? "row"}`), table: { columns, stock: row === 6 } };
}

const GUIDES = { klondike: [klondike, 7], freecell: [freecell, 7], pyramid: [pyramid, 7], spider: [spider, 6] };

export function dealStep(game, row, wanted) {
  const [guide, steps] = GUIDES[game], { text, table } = guide(row, wanted);
  return { message: { kind: "guide", text, aside: say("deal step", { step: row, steps }) }, table: { ...EMPTY[game], ...table }, isLast: row >= steps };
}
