// Films with this device, and sends Kabal the frames.
import { $, alertPlayer, element, pause } from "./dom.js";
import { command, request } from "./server.js";
import { say } from "./words.js";

const LONG_SIDE = 1920;
const BUSY_GAP = 100, IDLE_GAP = 300, STAYS_BUSY = 3000; // milliseconds
const video = $("#picture video");
const full = element("canvas"), small = element("canvas", { width: 96, height: 54 });
let stream = null, opening = false, sending = false, lastSmall = null, lastMotion = 0;

// It outlives a reload, so the same page goes on being the camera.
export const thisCamera = (sessionStorage.camera ??= crypto.randomUUID());
export const isOpen = () => stream !== null;

export async function startFilming(wishes = {}) {
  if (!(await openCamera())) return;
  if (await command("film", { camera: thisCamera, ...wishes })) location.hash = "";
  else closeCamera();
}

export async function openCamera(deviceId = localStorage.deviceId, quietly = false) {
  if (opening) return false;
  opening = true;
  closeCamera();
  const slow = setTimeout(() => alertPlayer(say("asking")), 2500);
  try {
    const size = { width: { ideal: LONG_SIDE }, height: { ideal: 1080 } };
    const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
    const anyCamera = (error) => (deviceId && error.name !== "NotAllowedError" ? open(size) : Promise.reject(error));
    stream = await open({ ...size, ...which }).catch(anyCamera);
    video.srcObject = stream;
    video.play().catch(() => {}); // it is tried again when the page shows
    alertPlayer("");
    listCameras();
    send();
    return true;
  } catch (error) {
    const phrases = { NotAllowedError: "refused", SecurityError: "refused", NotReadableError: "camera busy", AbortError: "camera busy" };
    if (!quietly) alertPlayer(say(phrases[error.name] ?? "no camera"));
    return false;
  } finally {
    clearTimeout(slow);
    opening = false;
  }
}

export function closeCamera() {
  stream?.getTracks().forEach((track) => track.stop());
  stream = video.srcObject = null;
}

const open = async (wishes) => navigator.mediaDevices.getUserMedia({ video: wishes });

async function listCameras() {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
  const options = cameras.map((camera, n) => element("option", { value: camera.deviceId }, camera.label || `${say("camera")} ${n + 1}`));
  $("#cameras").replaceChildren(...options);
  $("#cameras").value = stream?.getVideoTracks()[0].getSettings().deviceId;
  $("#cameras").hidden = cameras.length < 2;
}

async function send() {
  if (sending) return;
  sending = true;
  for (let lastSent = 0; stream; ) {
    const start = performance.now(), track = stream.getVideoTracks()[0];
    if (track.readyState === "ended") {
      // Unplugged, or the phone was locked.
      while (!(await openCamera(undefined, true)) && sessionStorage.filming) await pause(2000);
      continue;
    }
    if (video.paused) video.play().catch(() => {});
    if (video.videoWidth && !track.muted && !video.paused) {
      if (hasMoved()) lastMotion = start;
      if (start - lastMotion < STAYS_BUSY || start - lastSent >= IDLE_GAP - BUSY_GAP / 2) {
        lastSent = start;
        await sendFrame().catch(() => pause(500)); // the wait for news tells the player what is wrong
      }
    }
    await pause(Math.max(start + BUSY_GAP - performance.now(), 10));
  }
  sending = false;
}

function hasMoved() {
  const context = small.getContext("2d", { willReadFrequently: true });
  context.drawImage(video, 0, 0, small.width, small.height);
  const now = context.getImageData(0, 0, small.width, small.height).data, before = lastSmall ?? now.map(() => 0);
  let changed = 0;
  for (let green = 1; green < now.length; green += 4) changed += Math.abs(now[green] - before[green]) > 24;
  lastSmall = now;
  return changed > 4;
}

async function sendFrame() {
  const scale = Math.min(LONG_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (full.width !== width || full.height !== height) Object.assign(full, { width, height });
  full.getContext("2d").drawImage(video, 0, 0, width, height);
  const body = await new Promise((resolve) => full.toBlob(resolve, "image/jpeg", 0.86));
  await request(`frame?camera=${thisCamera}`, { method: "POST", body, signal: AbortSignal.timeout(4000) });
}

$("#cameras").onchange = (event) => {
  localStorage.deviceId = event.target.value;
  startFilming();
};
