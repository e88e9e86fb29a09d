// The list of past games.
import { $, element } from "./dom.js";
import { command } from "./server.js";
import { language, say } from "./words.js";

const PAGE = 50;

const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export function when(game) {
  const date = new Date(game.started ?? NaN), locale = language() === "nb" ? "nb-NO" : "en-GB";
  return isNaN(date) ? game.name : date.toLocaleString(locale, { dateStyle: "long", timeStyle: "short" });
}

export async function showGames() {
  const list = await command("games");
  if (!list) return;
  const figures = {
    played: list.played,
    wins: list.won,
    streak: list.streak,
    "best streak": list.best_streak,
    "best time": list.best_seconds === null ? "–" : clock(list.best_seconds),
  };
  const tile = ([name, value]) => element("div", { class: "panel" }, element("dt", {}, say(name)), element("dd", {}, `${value}`));
  $("#figures").replaceChildren(...(list.played ? Object.entries(figures).map(tile) : []));
  $("#no-games").hidden = list.games.length > 0;
  $("#game-list").replaceChildren();
  const showMore = () => {
    $("#game-list").append(...list.games.splice(0, PAGE).map(row));
    $("#more-games").hidden = !list.games.length;
  };
  $("#more-games").onclick = showMore;
  showMore();
}

function row(game) {
  const link = element(
    "a",
    { class: "button", href: `#game/${encodeURIComponent(game.name)}` },
    element("strong", { class: game.outcome }, (game.outcome === "won" ? "✓ " : "") + say(`outcome ${game.outcome}`)),
    element("span", {}, [game.kind && say(`game ${game.kind}`), game.again && say("second try"), when(game)].filter(Boolean).join(" · ")),
    element("span", { class: "muted" }, game.moves ? `${say(game.moves === 1 ? "one move" : "moves", { count: game.moves })} · ${clock(game.seconds)}` : ""),
  );
  return element("li", {}, link);
}
