// Films with this device, and sends Kabal the frames, or the reason why there are none.
import { choose, listCameras, openAgain, openChosen, troubleOf } from "./devices.js";
import { $, alertPlayer, element, rebuild } from "./dom.js";
import { ask, command, request } from "./server.js";
import { say } from "./words.js";

const LONG_SIDE = 1920;
const BUSY_GAP = 100, IDLE_GAP = 300, STAYS_BUSY = 3000, RETRY = 2000, WAKES_IN = 4000; // milliseconds
// The preview is hidden with its screen, and iOS may then stop it. The source never is.
const source = $("#source"), preview = $("#picture video");
const full = element("canvas"), small = element("canvas", { width: 96, height: 54 }), ticker = new Worker("ticker.js");
let stream = null, wanted = false, opening = false, running = false, reported;
let lastSmall = null, lastMotion = 0, lastSent = 0, lastPicture = 0;

// It outlives a reload, so the same page goes on being the camera.
export const thisCamera = (sessionStorage.camera ??= crypto.getRandomValues(new Uint32Array(4)).join("-"));

export async function startFilming(wishes = {}) {
  if (opening) return;
  const slow = setTimeout(() => alertPlayer(say("asking")), 2500);
  const trouble = await open(openChosen).finally(() => clearTimeout(slow));
  if (trouble) return alertPlayer(say(trouble === "unplugged" ? "no camera" : trouble));
  if (await command("film", { camera: thisCamera, phone: location.protocol === "https:", ...wishes })) location.hash = "";
  else if (!wanted) close();
  reported = undefined;
}

// The page films for as long as Kabal takes it for the camera, also after a reload.
export function filmIf(isCamera) {
  if (wanted && !isCamera) close();
  wanted = isCamera;
  if (wanted && !running) keepFilming();
}

// Gives the trouble, if there is any.
async function open(find) {
  opening = true;
  close();
  try {
    source.srcObject = preview.srcObject = stream = await find();
    lastPicture = performance.now();
    return null;
  } catch (error) {
    return troubleOf(error);
  } finally {
    opening = false;
    offerCameras().catch(() => {});
  }
}

function close() {
  stream?.getTracks().forEach((track) => track.stop());
  stream = source.srcObject = preview.srcObject = null;
}

async function offerCameras() {
  const cameras = await listCameras(), used = stream?.getVideoTracks()[0].getSettings().deviceId, list = $("#cameras");
  const option = (camera, n) => element("option", { value: camera.deviceId }, camera.label || `${say("camera")} ${n + 1}`);
  rebuild(list, cameras, () => cameras.map(option));
  list.value = used;
  list.dataset.several = cameras.length > 1;
  list.onchange = () => {
    choose(cameras[list.selectedIndex]);
    startFilming();
  };
}

const sleep = (milliseconds) => new Promise((resolve) => {
  ticker.onmessage = resolve;
  ticker.postMessage(milliseconds);
});

async function keepFilming() {
  [running, reported] = [true, undefined];
  while (wanted) {
    const start = performance.now(), isLive = stream?.getVideoTracks()[0].readyState === "live";
    // If Kabal cannot be reached, the wait for news says so.
    const gap = await (isLive || opening ? film(start) : reopen()).catch(() => 500);
    await sleep(Math.max(start + gap - performance.now(), 10));
  }
  running = false;
}

async function reopen() {
  const trouble = await open(openAgain);
  if (!wanted) close();
  if (trouble) await report(trouble).catch(() => {});
  return trouble ? RETRY : 0;
}

async function film(now) {
  for (const video of [source, preview]) if (stream && video.paused) video.play().catch(() => {});
  if (stream && source.videoWidth && !source.paused && !stream.getVideoTracks()[0].muted) {
    lastPicture = now;
    if (hasMoved()) lastMotion = now;
    if (now - lastMotion < STAYS_BUSY || now - lastSent >= IDLE_GAP - BUSY_GAP / 2) {
      lastSent = now;
      await sendFrame();
      await report(null);
    }
  } else if (stream && now - lastPicture > WAKES_IN) await report(document.hidden ? "in background" : "camera busy");
  return BUSY_GAP;
}

async function report(trouble) {
  if (trouble !== reported) await ask("camera", { camera: thisCamera, trouble });
  reported = trouble;
}

function hasMoved() {
  const context = small.getContext("2d", { willReadFrequently: true });
  context.drawImage(source, 0, 0, small.width, small.height);
  const now = context.getImageData(0, 0, small.width, small.height).data, before = lastSmall ?? now.map(() => 0);
  let changed = 0;
  for (let green = 1; green < now.length; green += 4) changed += Math.abs(now[green] - before[green]) > 24;
  lastSmall = now;
  return changed > 4;
}

async function sendFrame() {
  const scale = Math.min(LONG_SIDE / Math.max(source.videoWidth, source.videoHeight), 1);
  const [width, height] = [source.videoWidth, source.videoHeight].map((side) => Math.round(side * scale));
  if (full.width !== width || full.height !== height) Object.assign(full, { width, height });
  full.getContext("2d").drawImage(source, 0, 0, width, height);
  const body = await new Promise((resolve) => full.toBlob(resolve, "image/jpeg", 0.86));
  await request(`frame?camera=${thisCamera}`, { method: "POST", body, signal: AbortSignal.timeout(4000) });
}
