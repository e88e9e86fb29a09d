// Guides a beginner through the deal, a row at a time.
import { EMPTY } from "./table.js";
import { say } from "./words.js";

export const ROWS = 7;

export function dealStep(row) {
  const phrase = row === 1 ? "deal first" : row === ROWS ? "deal last" : "deal row";
  const columns = EMPTY.columns.map((_, n) => ({ down: Math.min(n, row), up: n < row ? ["up"] : [] }));
  return {
    message: { kind: "guide", text: say(phrase, { column: row }), aside: say("deal step", { step: row }) },
    table: { ...EMPTY, columns, stock: row === ROWS },
  };
}
