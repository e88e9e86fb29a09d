// The rules, as they hold just now.
import { $, element, rebuild, write } from "./dom.js";
import { say } from "./words.js";

export function drawing({ draw, passes }) {
  const trips = say(!passes ? "passes none" : passes === 1 ? "passes one" : "passes some", { count: passes });
  return `${say(`draw ${draw}`)}, ${trips}.`;
}

export function showRules({ rules }) {
  write($("#building"), say(rules.build === "up" ? "rule 2 up" : "rule 2"));
  const house = [rules.undo ? "undo" : "no undo", ...["take_back", "whole_runs", "table_first"].filter((name) => rules[name])];
  rebuild($("#in-force"), rules, () => [drawing(rules), ...house.map((name) => `${say(name)}.`)].map((text) => element("li", {}, text)));
}
