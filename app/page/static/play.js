// The screen at the table: one large sentence, the picture and the drawing.
import { isOpen, startFilming, thisCamera } from "./camera.js";
import { ROWS, dealStep } from "./dealing.js";
import { $, alertPlayer, element, rebuild, write } from "./dom.js";
import { drawMarks, showPicture } from "./picture.js";
import { correctCard, disputeFoul } from "./questions.js";
import { command } from "./server.js";
import { chime, isUnlocked, speak } from "./speech.js";
import { EMPTY, drawTable } from "./table.js";
import { say } from "./words.js";

const SIGNS = { foul: "!", question: "?", trouble: "!", won: "✓" };
const SPOKEN = ["foul", "question", "answer", "mended", "gap", "reminder", "stuck", "won", "signal", "retracted", "allowed"];
let state = null, askedFor = null, row = 1, heard = null, said = { key: null, reason: null, outlook: null };

export function showPlay(latest = state) {
  state = latest;
  if (!state.guided) row = 1;
  const filmsHere = state.camera === thisCamera && isOpen(), live = Boolean(state.camera) && !state.demo;
  const guide = state.guided ? dealStep(row) : null, hint = shownHint(), message = guide?.message ?? messageFor(hint);
  $("#message").dataset.kind = message.kind;
  write($("#sign"), SIGNS[message.kind]);
  write($("#sentence"), message.text);
  write($("#because"), message.more);
  write($("#aside"), state.blind ?? message.aside);
  $("#aside").className = state.blind ? "blind" : "muted";
  $("#odds").hidden = !hint?.odds;
  write($("#odds strong"), hint?.odds && percent(hint.chance));
  const choices = choicesFor(message.kind, hint);
  rebuild($("#choices"), [choices, state.foul, state.question, state.game], () =>
    choices.map(([name, act, kind]) => element("button", { onclick: act, class: kind, "data-key": kind ?? name }, say(name))));

  showPicture(state, filmsHere);
  drawMarks(state, hint);
  const marks = { doubts: state.doubts, wrong: state.foul?.cards, moved: [hint?.card], drawing: hint?.move === "draw", draw: state.rules.draw };
  drawTable($("#drawing"), guide?.table ?? state.table ?? EMPTY, { ...marks, onTap: state.stage === "aiming" ? null : correctCard });
  write($("#footnote"), footnote());
  $("#cameras").hidden = !filmsHere || $("#cameras").length < 2;
  $("#film-here").hidden = !live || filmsHere;
  $("#new").hidden = !live || state.stage !== "playing";
  $("#save-clip").hidden = !live;
  $("#other-photo").hidden = state.stage !== "photo";
  announce(message, hint);
}

const percent = (chance) => (chance > 0.99 ? "> 99 %" : chance < 0.01 ? "< 1 %" : `${Math.round(100 * chance)} %`);
const hintMode = () => (state.stage === "photo" ? "always" : state.settings.hints);
const mayHint = () => state.status.kind === "play" && hintMode() !== "never";

function shownHint() {
  const wanted = hintMode() === "always" || askedFor === JSON.stringify(state.table);
  return mayHint() && wanted ? state.hint : null;
}

function messageFor(hint) {
  if (hint) return { kind: "hint", text: hint.text, more: hint.reason, aside: `${hint.remarks} ${hint.then}`.trim() };
  if (!mayHint() || hintMode() === "always") return state.status;
  const nudge = hintMode() === "nudge" && state.hint?.nudge;
  return { ...state.status, kind: nudge ? "nudge" : "play", text: nudge || state.status.text, aside: say("ask") };
}

function choicesFor(kind, hint) {
  const foul = state.foul, inGame = state.stage === "playing";
  if (kind === "guide") {
    const turn = (rows) => () => ((row += rows), showPlay());
    const onward = row < ROWS ? ["next", turn(1), "primary"] : ["done", () => command("begin"), "primary"];
    return row > 1 ? [["back", turn(-1)], onward] : [onward];
  }
  if (kind === "aim") return state.table ? [["begin", () => command("begin", { at_once: true })]] : [];
  const answer = (honest) => () => command("answer", { ...state.question, honest });
  const answers = state.question && kind !== "foul" ? [["fair", answer(true), "primary yes"], ["slipped", answer(false)]] : [];
  if (kind === "question") return answers;
  if (["won", "over"].includes(kind) && state.game) return [...answers, ["look back", () => (location.hash = `game/${encodeURIComponent(state.game)}`)]];
  const appeals = foul ? [["misread", () => disputeFoul(foul, inGame)]] : [];
  if (foul && inGame) appeals.push(["allow", () => command("allow", foul)]);
  appeals.push(...answers);
  return mayHint() && !hint && hintMode() !== "always" ? [["hint", askForHint, "primary"], ...appeals] : appeals;
}

function footnote() {
  if (state.question && !["question", "foul"].includes(state.status.kind)) return say("unanswered", { text: state.question.why });
  if (state.foul && !state.foul.fresh) return say("standing", { text: state.foul.why });
  if (state.settings.speech && !isUnlocked() && !localStorage.quiet) return say("sound off");
  return state.stage === "aiming" ? "" : say("tap to correct");
}

function announce(message, hint) {
  const news = state.news.filter((item) => item.number > (heard ?? Infinity));
  heard = state.news.at(-1)?.number ?? 0;
  const kinds = news.map((item) => item.kind), spoken = news.filter((item) => SPOKEN.includes(item.kind));
  chime(["won", "foul", "question", "mended", "move"].find((kind) => kinds.includes(kind)));
  speak(spoken.map((item) => item.text).join(" "), true);
  news.filter((item) => item.kind === "error").forEach((item) => alertPlayer(item.text));
  if (kinds.includes("won") && message.kind === "won") celebrate();

  const key = hint?.key ?? (message.kind === "nudge" ? state.hint.nudge + state.moves : message.kind === "guide" ? message.text : null);
  if (!key || key === said.key) return;
  // A run of draws has one reason, which is said once.
  const fresh = (part) => (hint && (hint[part] !== said[part] || (part === "reason" && hint.card)) ? hint[part] : "");
  speak([message.text, fresh("reason"), fresh("outlook")].filter(Boolean).join(" "));
  said = { key, reason: hint?.reason, outlook: hint?.outlook };
}

function celebrate() {
  const pieces = Array.from({ length: 36 }, (_, n) => element("span", {}, `${"♠♥♣♦"[n % 4]}\ufe0e`));
  for (const piece of pieces) Object.assign(piece.style, { left: `${Math.random() * 97}%`, animationDelay: `${Math.random() * 2.5}s` });
  $("#confetti").replaceChildren(...pieces);
}

function askForHint() {
  if ($("#play").hidden || !mayHint()) return;
  askedFor = JSON.stringify(state.table);
  said = {};
  showPlay();
}

const isControl = (node) => !node.isConnected || node.closest("button, a, input, select, dialog");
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
  if (saved?.text) alertPlayer(saved.text);
};
$("#new").onclick = () => command("new");
$("#stop").onclick = () => command("stop");
