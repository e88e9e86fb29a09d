// One past game, step by step, with its chance of winning and the move that lost it.
import { startFilming } from "./camera.js";
import { $, alertPlayer, pause, shape, write } from "./dom.js";
import { when } from "./games.js";
import { confirmed } from "./questions.js";
import { Refusal, ask, command, explain } from "./server.js";
import { EMPTY, drawTable } from "./table.js";
import { percent, say } from "./words.js";

const LEFT = 58, RIGHT = 596, TOP = 24, BOTTOM = 190;
const slider = $("#step");
let name = null, steps = [], slip = -1, isInPlay = false, mayLieThere = false, rules = {};

export async function showGame(wanted) {
  [name, steps, slip] = [wanted, [], -1];
  $("#export").href = `api/games/${encodeURIComponent(name)}`;
  $("#game .panes").hidden = $("#game .tools").hidden = true;
  write($("#game h1"), "…");
  $("#turn-up").hidden = true;
  write($("#verdict"), "");
  // One that has been deleted may still be in the browser's history.
  const missed = (error) => (error instanceof Refusal ? location.replace("#games") : alertPlayer(explain(error)));
  const game = await ask("replay", { game: name }).catch(missed);
  if (name !== wanted || !game) return;
  [steps, isInPlay, rules] = [game.steps, game.in_play, game.rules];
  write($("#game h1"), `${say(`outcome ${game.outcome}`)} · ${when(game)}`);
  write($("#verdict"), game.why);
  $("#game .tools").hidden = false;
  $("#go-on").hidden = !["unfinished", "stuck"].includes(game.outcome) || !steps.length;
  mayLieThere = game.is_latest && game.outcome !== "won" && steps.length > 1;
  $("#try-again").hidden = !mayLieThere;
  if (!steps.length) return;
  $("#game .panes").hidden = false;
  Object.assign($("#typed"), { value: "", placeholder: game.kind === "pyramid" ? "9♦ 2♣" : say("hidden example") });
  write($("#hidden-cards label"), say(game.kind === "pyramid" ? "hidden stock" : "hidden"));
  slider.max = steps.length - 1;
  showStep(steps.length - 1);
  review();
}

async function review() {
  const reviewed = name;
  write($("#review"), say("reviewing"));
  const found = await ask("review", { game: name, hidden: $("#typed").value }).catch((error) => ({ why: explain(error) }));
  if (name !== reviewed) return;
  write($("#review"), found.won ? "" : found.why);
  slip = steps.findIndex((step) => step.kind === "move" && step.number === found.lost_at);
  $("#show-slip").hidden = slip < 0;
  $("#try-again").hidden = !mayLieThere || found.winnable === 0;
  $("#hidden-cards").hidden = !(found.never_seen > 1 || $("#typed").value);
  $("#turn-up").hidden = !(mayLieThere && found.never_seen > 1);
  showStep(slip < 0 ? slider.valueAsNumber : slip);
  if (found.waiting) pause(5000).then(() => name === reviewed && !$("#game").hidden && showGame(name));
}

function showStep(number) {
  slider.value = number;
  const step = steps[slider.valueAsNumber], heading = step.kind === "move" ? `${say("move", { number: step.number })}: ` : "";
  const chance = step.chance === null ? "" : ` (${percent(step.chance)})`;
  write($("#step-text"), heading + step.text + chance);
  slider.setAttribute("aria-valuetext", heading + step.text + chance);
  drawTable($("#replayed"), step.table ?? EMPTY.klondike, { cells: rules.cells, [step.kind === "foul" ? "wrong" : "moved"]: step.cards });
  plot();
}

function plot() {
  const x = (n) => LEFT + ((RIGHT - LEFT) * n) / Math.max(steps.length - 1, 1), y = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const upright = (n, kind) => shape("line", { class: kind, x1: x(n), x2: x(n), y1: TOP, y2: BOTTOM });
  const points = steps.flatMap((step, n) => (step.chance === null ? [] : [`${x(n)},${y(step.chance)}`]));
  const anchor = slip > 0.85 * steps.length ? "end" : "middle";
  $("#plot").replaceChildren(
    ...[0, 0.5, 1].flatMap((level) => [
      shape("line", { class: "grid", x1: LEFT, x2: RIGHT, y1: y(level), y2: y(level) }),
      shape("text", { x: LEFT - 8, y: y(level) + 6, "text-anchor": "end" }, `${100 * level} %`),
    ]),
    shape("polyline", { class: "chance", points: points.join(" ") }),
    ...(slip < 0 ? [] : [upright(slip, "slip"), shape("text", { class: "slip", x: x(slip), y: TOP - 8, "text-anchor": anchor }, say("lost here"))]),
    upright(slider.valueAsNumber, "now"),
  );
}

slider.oninput = () => showStep(slider.valueAsNumber);
$("#earlier").onclick = () => showStep(slider.valueAsNumber - 1);
$("#later").onclick = () => showStep(slider.valueAsNumber + 1);
$("#show-slip").onclick = () => showStep(slip);
$("#go-on").onclick = () => startFilming({ game: name });
$("#turn-up").onclick = () => startFilming({ game: name, errand: "turn up" });
$("#try-again").onclick = () => startFilming({ errand: "try again", of: name, move: steps[slider.valueAsNumber].number, lost: slider.valueAsNumber === slip });
$("#hidden-cards").onsubmit = (event) => {
  event.preventDefault();
  review();
};
$("#delete").onclick = async () => {
  const sure = await confirmed(say(isInPlay ? "really delete in play" : "really delete"), say("delete"));
  if (sure && (await command("delete", { game: name }))) location.replace("#games");
};
