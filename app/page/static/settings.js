// The settings dialog. Each change is sent, and saved, at once.
import { $, pickFile, write } from "./dom.js";
import { ask, command, explain, upload } from "./server.js";
import { canSpeak, enableSound } from "./speech.js";
import { say } from "./words.js";

const SWITCHES = ["undo", "take_back", "whole_runs", "table_first"];
const form = $("#settings form"), fields = form.elements;
let current = null, shown = null;

export function showSettings(state) {
  const { rules, hints, language, speech } = (current = state.settings);
  enableSound(speech);
  $("#next-game").hidden = !(state.stage === "playing" && state.moves);
  $("#no-voice").hidden = canSpeak();
  $("#teach-camera").hidden = !state.camera || state.demo;
  if (shown === JSON.stringify(current)) return; // other news must not undo a choice that is on its way
  shown = JSON.stringify(current);
  for (const [name, value] of Object.entries({ draw: rules.draw, passes: rules.passes ?? 0, hints, language })) fields[name].value = value;
  for (const name of SWITCHES) fields[name].checked = rules[name];
  fields.build.checked = rules.build === "up";
  fields.speech.checked = speech;
  fields.quiet.checked = Boolean(localStorage.quiet);
}

form.onchange = () => {
  localStorage.quiet = fields.quiet.checked ? "yes" : "";
  const rules = {
    draw: Number(fields.draw.value),
    passes: fields.passes.value === "" ? current.rules.passes : Number(fields.passes.value) || null,
    build: fields.build.checked ? "up" : "down",
    ...Object.fromEntries(SWITCHES.map((name) => [name, fields[name].checked])),
  };
  command("settings", { rules, hints: fields.hints.value, language: fields.language.value, speech: fields.speech.checked });
};

async function report(work) {
  write($("#taught"), say("reading photo"));
  write($("#taught"), await work.then((answer) => answer.text ?? say("forgotten"), explain));
}

$("#teach-camera").onclick = () => report(upload("teach"));
$("#teach-photo").onclick = () => pickFile((file) => report(upload("teach", file)));
$("#forget").onclick = () => report(ask("forget"));
