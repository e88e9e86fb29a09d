// The settings dialog. Each change is sent at once, and the form shows what Kabal has got.
import { $, pickFile, write } from "./dom.js";
import { answer, question } from "./questions.js";
import { fieldOf } from "./rules.js";
import { ask, explain, upload } from "./server.js";
import { canSpeak, enableSound } from "./speech.js";
import { language, say } from "./words.js";

const SWITCHES = ["undo", "take_back", "whole_runs", "table_first", "clear_all"];
const NUMBERS = ["draw", "passes", "cells", "suits"];
const form = $("#settings form"), fields = form.elements;
let game = null; // whose rules are shown
let current = null, onTheirWay = 0, deckIn = null; // the language that the deck was last described in

export function showSettings(state) {
  [current, game] = [state.settings, state.rules.game];
  write($("#rules-of"), say(`game ${game}`));
  for (const part of form.querySelectorAll("[data-games]")) part.hidden = !part.dataset.games.split(" ").includes(game);
  $("#next-game").hidden = !state.under_way;
  $("#no-voice").hidden = canSpeak();
  $("#teach-camera").hidden = !state.camera;
  if (deckIn && deckIn !== language()) showDeck();
  if (!onTheirWay) fill();
}

function fill() {
  const { hints, speech } = current, rules = current[fieldOf(game)];
  const values = { ...Object.fromEntries(NUMBERS.map((name) => [name, rules[name] ?? 0])), hints, language: current.language };
  for (const [name, value] of Object.entries(values)) for (const radio of fields[name]) radio.checked = radio.value === `${value}`;
  for (const name of SWITCHES) fields[name].checked = rules[name];
  fields.build.checked = rules.build === "up";
  fields.speech.checked = speech;
  fields.quiet.checked = Boolean(localStorage.quiet);
  enableSound(speech);
}

function changeOf({ name, value, checked }) {
  const rule = (chosen) => ({ [fieldOf(game)]: { [name]: chosen } });
  if (SWITCHES.includes(name)) return rule(checked);
  if (name === "build") return rule(checked ? "up" : "down");
  if (NUMBERS.includes(name)) return rule(name === "passes" ? Number(value) || null : Number(value));
  return { [name]: name === "speech" ? checked : value };
}

form.onchange = async ({ target }) => {
  write($("#unsaved"), "");
  onTheirWay += 1;
  if (target.name === "quiet") localStorage.quiet = target.checked ? "yes" : "";
  else await ask("settings", changeOf(target)).then((got) => (current = got), (error) => write($("#unsaved"), explain(error)));
  if (!--onTheirWay) fill();
};

async function showDeck(work = ask("deck")) {
  deckIn = language();
  let trouble = "";
  const asItWas = (error) => {
    trouble = explain(error);
    return ask("deck").catch(() => ({ text: "" }));
  };
  const deck = await work.catch(asItWas);
  write($("#taught"), `${trouble} ${deck.text}`.trim());
  $("#forget").hidden = !deck.taught;
}

async function teach(file) {
  write($("#taught"), say("reading photo"));
  const deck = await upload("teach", file);
  if (!deck.question) return deck;
  const how = await question(deck.question, [answer("add", say("add"), { class: "primary" }), answer("replace", say("replace"))]);
  return how ? upload("teach", file, { how }) : ask("deck");
}

for (const button of document.querySelectorAll('[data-opens="settings"]')) button.addEventListener("click", () => showDeck());
$("#teach-camera").onclick = () => showDeck(teach());
$("#teach-photo").onclick = () => pickFile((file) => showDeck(teach(file)));
$("#forget").onclick = () => showDeck(ask("forget")).then(() => $("#teach-photo").focus());
