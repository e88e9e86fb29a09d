// The rules, as they hold just now.
import { $, element, rebuild, write } from "./dom.js";
import { capital, say } from "./words.js";

const trips = (passes) => say(!passes ? "passes none" : passes === 1 ? "passes one" : "passes some", { count: passes });

const GAMES = {
  klondike: {
    lines: ({ build }) => ["rule 1", build === "up" ? "rule 2 up" : "rule 2", "rule 3", "rule 4", "rule 5"],
    chosen: ({ draw, passes }) => `${say(`draw ${draw}`)}, ${trips(passes)}.`,
  },
  freecell: {
    lines: () => ["rule 1", ...[2, 3, 4, 5].map((n) => `freecell rule ${n}`)],
    chosen: ({ cells }) => say("cells in force", { count: cells }),
  },
  pyramid: {
    lines: () => [1, 2, 3, 4].map((n) => `pyramid rule ${n}`),
    chosen: ({ passes }) => `${capital(trips(passes))}.`,
  },
  spider: {
    lines: () => [1, 2, 3, 4].map((n) => `spider rule ${n}`),
    chosen: ({ suits }) => `${say(`suits ${suits}`)}.`,
  },
};

// Where the settings hold that game's rules.
export const fieldOf = (game) => (game === "klondike" ? "rules" : game);
export const chosenRules = (game, rules) => GAMES[game].chosen(rules);

export function showRules({ rules }) {
  const { game } = rules, items = (texts) => texts.map((text) => element("li", {}, text));
  write($("#rules-title"), `${say("rules")}: ${say(`game ${game}`)}`);
  rebuild($("#how-to-play"), rules, () => items(GAMES[game].lines(rules).map((name) => say(name))));
  const house = [rules.undo ? "undo" : "no undo", ...["take_back", "whole_runs", "table_first", "clear_all"].filter((name) => rules[name])];
  rebuild($("#in-force"), rules, () => items([chosenRules(game, rules), ...house.map((name) => `${say(name)}.`)]));
}
