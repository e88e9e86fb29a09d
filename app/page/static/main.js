// Follows Kabal's state, and shows the screen that it and the address call for.
import { closeCamera, isOpen, openCamera, thisCamera } from "./camera.js";
import { $, alertPlayer, pause, write } from "./dom.js";
import { showGames } from "./games.js";
import { offerResume, showHome } from "./home.js";
import { showPlay } from "./play.js";
import { showGame } from "./replay.js";
import { ask, explain, request } from "./server.js";
import { showSettings } from "./settings.js";
import { unlock } from "./speech.js";
import { language, useWords } from "./words.js";

let state = null, screen = null, wakeLock = null;

function show() {
  if (!state) return;
  const [page, name] = location.hash.slice(1).split("/");
  const wanted = ["games", "game"].includes(page) ? page : state.stage === "idle" ? "home" : "play";
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== wanted;
  showHome(state);
  showPlay(state);
  showSettings(state);
  const key = [wanted, name, language()].join();
  if (key === screen) return;
  if (screen && !$("dialog[open]")) $(`#${wanted} h1`).focus();
  screen = key;
  if (wanted === "home") offerResume();
  if (wanted === "games") showGames();
  if (wanted === "game") showGame(decodeURIComponent(name));
}

// The page films for as long as Kabal takes it for the camera, also after a reload.
function followCamera(before) {
  const films = state.camera === thisCamera;
  sessionStorage.filming = films ? "yes" : "";
  if (films && !before && !isOpen()) openCamera().then(show);
  if (!films && before?.camera === thisCamera) closeCamera();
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
      if (++failures > 1) write($("#gone"), explain(error));
      $("#gone").hidden = failures < 2;
      await pause(1000);
      continue;
    }
    const before = state;
    [state, since, failures] = [latest, latest.version, 0];
    $("#gone").hidden = true;
    followCamera(before);
    stayAwake();
    show();
  }
}

for (const button of document.querySelectorAll("[data-opens]")) button.onclick = () => $(`#${button.dataset.opens}`).showModal();
for (const touch of ["click", "keydown"]) document.addEventListener(touch, unlock, { capture: true });
document.addEventListener("visibilitychange", stayAwake);
window.addEventListener("hashchange", () => (alertPlayer(""), show()));
$("#alert button").onclick = () => alertPlayer("");
follow();
