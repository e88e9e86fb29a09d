// Follows Kabal's state, and shows the screen that it and the address call for.
import { filmIf, thisCamera } from "./camera.js";
import { $, alertPlayer, pause, write } from "./dom.js";
import { showGames } from "./games.js";
import { offerResume, showHome } from "./home.js";
import { showPlay } from "./play.js";
import { showGame } from "./replay.js";
import { showRules } from "./rules.js";
import { Refusal, ask, request } from "./server.js";
import { showSettings } from "./settings.js";
import { unlock } from "./speech.js";
import { language, say, useWords } from "./words.js";

let state = null, screen = null, wakeLock = null;

function show() {
  if (!state) return;
  const [page, name] = location.hash.slice(1).split("/");
  const wanted = ["games", "game"].includes(page) ? page : state.stage === "idle" ? "home" : "play";
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== wanted;
  document.body.dataset.screen = wanted;
  for (const part of [showHome, showPlay, showSettings, showRules]) part(state);
  const key = [wanted, name, language()].join();
  if (key === screen) return;
  if (screen && !$("dialog[open]")) $(`#${wanted} h1`).focus({ preventScroll: true });
  window.scrollTo(0, 0);
  screen = key;
  if (wanted === "home") offerResume();
  if (wanted === "games") showGames();
  if (wanted === "game") showGame(new URLSearchParams(`name=${name}`).get("name"));
}

// The lock is lost whenever the page is hidden.
async function stayAwake() {
  if (!state?.camera) wakeLock?.release();
  else if (!document.hidden && (wakeLock?.released ?? true)) wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

async function follow() {
  for (let since = 0, failures = 0; ; ) {
    let latest;
    try {
      latest = await (await request(`state?since=${since}`, { signal: AbortSignal.timeout(20_000) })).json();
      if (latest.settings.language !== language()) useWords(await ask("words"));
    } catch (error) {
      since = 0;
      if (++failures > 1) write($("#gone"), error instanceof Refusal ? error.message : say("gone"));
      await pause(1000);
      continue;
    }
    if (failures) {
      for (const stale of [$("#gone"), $("#unsaved")]) write(stale, "");
      alertPlayer("");
      offerResume();
    }
    const heard = state && !failures ? state.version : latest.version;
    for (const error of latest.errors) if (error.number >= heard) alertPlayer(error.text);
    [state, since, failures] = [latest, latest.version, 0];
    filmIf(state.camera === thisCamera);
    stayAwake();
    show();
  }
}

for (const button of document.querySelectorAll("[data-opens]")) button.onclick = () => $(`#${button.dataset.opens}`).showModal();
for (const touch of ["click", "keydown"]) document.addEventListener(touch, unlock, { capture: true });
document.addEventListener("visibilitychange", stayAwake);
window.addEventListener("hashchange", () => {
  alertPlayer("");
  show();
});
$("#alert button").onclick = () => alertPlayer("");
if ($("#too-old").hidden) follow();
