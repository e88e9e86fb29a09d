// Finds the right camera. In mid-game, another one would film the wrong thing.
const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const ABSENT = ["NotFoundError", "OverconstrainedError"];

export const listCameras = async () => (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");

// For a new start: the one that the player has chosen, or else any, and on a phone the one at the back.
export const openChosen = () => open({ deviceId: localStorage.deviceId, ...JSON.parse(localStorage.chosen ?? "{}") }, true);

export const openAgain = () => (sessionStorage.inUse ? open(JSON.parse(sessionStorage.inUse), false) : openChosen());

export function choose({ deviceId, label }) {
  localStorage.chosen = JSON.stringify({ deviceId, label });
}

export function troubleOf(error) {
  if (["NotAllowedError", "SecurityError"].includes(error.name)) return "refused";
  return ABSENT.includes(error.name) || !navigator.mediaDevices ? "unplugged" : "camera busy";
}

// Some browsers give a camera a new id at each load, so it is also known by its name and by the way that it faces.
async function open({ deviceId, label, facingMode }, anyWillDo) {
  const namesake = label && (await listCameras()).find((camera) => camera.label === label);
  const wishes = [
    deviceId && { deviceId: { exact: deviceId } },
    namesake && { deviceId: { exact: namesake.deviceId } },
    facingMode && { facingMode: { exact: facingMode } },
    (anyWillDo || !deviceId) && { facingMode: "environment" },
  ].filter(Boolean);
  for (const wish of wishes) {
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...wish } });
      const [track] = stream.getVideoTracks(), settings = track.getSettings();
      sessionStorage.inUse = JSON.stringify({ deviceId: settings.deviceId, facingMode: settings.facingMode, label: track.label });
      return stream;
    } catch (error) {
      if (wish === wishes.at(-1) || !ABSENT.includes(error.name)) throw error;
    }
  }
}
