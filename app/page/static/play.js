// The screen at the table: the message, what can be done about it, the picture and the drawing.
import { startFilming, thisCamera } from "./camera.js";
import { dealStep } from "./dealing.js";
import { $, alertPlayer, element, rebuild, write } from "./dom.js";
import { forgetHint, showMessage } from "./message.js";
import { drawMarks, showPicture } from "./picture.js";
import { confirmed, correctCard, correctCount, dealByNumber, disputeFoul } from "./questions.js";
import { command } from "./server.js";
import { isUnlocked } from "./speech.js";
import { EMPTY, drawTable } from "./table.js";
import { percent, say } from "./words.js";

const NUDGE_AFTER = 15_000, HINT_AFTER = 25_000; // ms of sitting still, when hands-free
let state = null, askedFor = null, row = 1;
let still = { at: null, timers: [], isNudged: false };

export function showPlay(latest = state) {
  state = latest;
  if (!state.guided) row = 1;
  if (askedFor && state.hint?.draws && askedFor.key === state.hint.key) askedFor.at = position();
  watchStillness();
  const filmsHere = state.camera === thisCamera, isTrouble = state.status.kind === "trouble";
  const guide = state.guided && !isTrouble ? dealStep(guidedGame(), row, state.wanted) : null;
  const hint = shownHint(), message = guide?.message ?? messageFor(hint);
  showMessage(state, message);
  $("#odds").hidden = !hint?.odds;
  write($("#odds strong"), hint?.odds && percent(hint.chance));
  const choices = choicesFor(message.kind, hint, guide);
  rebuild($("#choices"), choices, () =>
    choices.map(([name, act, kind]) => element("button", { onclick: act, class: kind, "data-key": kind ?? name }, say(name))));

  showPicture(state, filmsHere);
  drawMarks(state, hint);
  const doubts = Object.keys(state.spots).filter((spot) => state.spots[spot].doubt);
  const marks = { doubts, wrong: state.foul?.cards, moved: state.errand?.marks ?? hint?.marks, drawing: ["draw", "deal"].includes(hint?.move), draw: state.rules.draw, cells: state.rules.cells };
  const taps = ["aiming", "errand"].includes(state.stage) ? {} : { onCard: correctCard, onCount: correctCount };
  drawTable($("#drawing"), guide?.table ?? state.table ?? EMPTY[state.rules.game], marks, taps);
  $("#picture").classList.toggle("veiled", Boolean(state.errand?.veiled));
  write($("#label"), state.demo ? say(state.demo.hurries ? "demo hurries" : "demo label") : state.errand?.veiled ? say("veiled") : "");
  write($("#footnote"), footnote());
  $("#cameras").hidden = !filmsHere;
  $("#film-here").hidden = !state.camera || (filmsHere && !isTrouble);
  $("#new").hidden = !state.camera || state.stage === "aiming";
  $("#save-clip").hidden = !state.camera || isTrouble;
  $("#other-photo").hidden = state.stage !== "photo";
}

const guidedGame = () => (state.wanted ? "freecell" : (state.settings.game ?? "klondike"));
const mayHint = () => state.status.kind === "play" && state.hints !== "never";
const position = () => JSON.stringify({ ...state.table, seats: null });
const shownHint = () => (mayHint() && (state.hints === "always" || askedFor?.at === position()) ? state.hint : null);

function watchStillness() {
  const at = state.hints === "patient" && mayHint() ? position() : null;
  if (at === still.at) return;
  still.timers.forEach(clearTimeout);
  const nudge = () => {
    still.isNudged = true;
    showPlay();
  };
  still = { at, isNudged: false, timers: at ? [setTimeout(nudge, NUDGE_AFTER), setTimeout(askForHint, HINT_AFTER)] : [] };
}

function messageFor(hint) {
  if (hint) return { kind: "hint", text: hint.text, more: hint.reason, aside: [hint.outlook, hint.remarks, hint.then].filter(Boolean).join(" "), hint };
  if (!mayHint() || state.hints === "always") return state.status;
  const nudge = (state.hints === "nudge" || still.isNudged) && state.hint?.nudge;
  return { ...state.status, kind: nudge ? "nudge" : "play", text: nudge || state.status.text, aside: say("ask") };
}

// Each is a phrase, what it does, and perhaps a class.
function choicesFor(kind, hint, guide) {
  const begin = () => command("begin", { at_once: true });
  if (kind === "guide") {
    const turn = (rows) => () => {
      row += rows;
      showPlay();
    };
    const onward = guide.isLast ? ["done", () => command("begin"), "primary"] : ["next", turn(1), "primary"];
    const other = row > 1 ? ["back", turn(-1)] : guidedGame() === "freecell" && ["by number", dealByNumber];
    return [other, onward].filter(Boolean);
  }
  if (kind === "aim" && state.asks_game) return state.games.map((game) => [`game ${game}`, () => command("settings", { game })]);
  if (kind === "aim") return state.table ? [["begin", begin]] : [];
  if (kind === "gather") return state.can_go_on ? [["go on", begin]] : [];
  const answer = (honest) => () => command("answer", { ...state.question, honest });
  const lookBack = () => (location.hash = `game/${encodeURIComponent(state.game)}`), inGame = state.stage === "playing";
  const errand = (name, style) => [name, name === "look back" ? lookBack : () => command("errand", { errand: name }), style];
  if (state.errand) return state.errand.choices.map((name) => errand(name));
  return [
    kind === "over" && state.can_be_reviewed && errand("turn up", "primary review"),
    mayHint() && !hint && state.hints !== "always" && ["hint", askForHint, "primary"],
    state.question && ["fair", answer(true), "primary yes"],
    state.question && ["slipped", answer(false)],
    state.foul && ["misread", () => disputeFoul(state.foul, state.spots, inGame)],
    state.foul && inGame && ["allow", () => command("allow", state.foul)],
    ["won", "over"].includes(kind) && state.game && ["look back", lookBack],
  ].filter(Boolean);
}

function footnote() {
  if (state.settings.speech && !isUnlocked() && !localStorage.quiet) return say("sound off");
  return ["aiming", "errand"].includes(state.stage) ? "" : say("tap to correct");
}

function askForHint() {
  if ($("#play").hidden || !mayHint()) return;
  askedFor = { at: position(), key: state.hint?.key };
  forgetHint();
  showPlay();
}

const isControl = (node) => !node.isConnected || node.closest("button, a, input, select, dialog, .card");
document.addEventListener("click", (event) => isControl(event.target) || askForHint());
document.addEventListener("keydown", (event) => {
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.closest("dialog, input, select");
  if ($("#play").hidden || !plain || !(event.key.toLowerCase() === "h" || (event.key === " " && !isControl(event.target)))) return;
  event.preventDefault();
  askForHint();
});
$("#film-here").onclick = () => startFilming();
$("#save-clip").onclick = async () => {
  $("#save-clip").disabled = true;
  const saved = await command("clip").finally(() => ($("#save-clip").disabled = false));
  if (saved) alertPlayer(saved.text, `api/clips/${saved.name}`);
};
$("#new").onclick = async () => {
  if (!state.under_way || (await confirmed(say("really new"), say("new")))) command("new");
};
$("#stop").onclick = () => command("stop");
