// Cameras that a test can point at a picture, unplug, or forbid. `used` names each that was opened.
(() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
  const state = JSON.parse(sessionStorage.cameras ?? '{"plugged": [{"deviceId": "usb", "label": "USB"}], "allowed": true}');
  const tracks = [];
  let picture = null;
  setInterval(() => picture && canvas.getContext("2d").drawImage(picture, 0, 0), 100);
  window.cameras = {
    used: [],
    async show(base64) {
      sessionStorage.picture = base64;
      picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
      Object.assign(canvas, { width: picture.width, height: picture.height }).getContext("2d").drawImage(picture, 0, 0);
    },
    change(changes) {
      sessionStorage.cameras = JSON.stringify(Object.assign(state, changes));
      for (const track of tracks.splice(0)) track.stop();
    },
  };
  if (sessionStorage.picture) window.cameras.show(sessionStorage.picture);
  const devices = {
    enumerateDevices: async () => state.plugged.map((camera) => ({ kind: "videoinput", ...camera })),
    async getUserMedia({ video: { deviceId, facingMode } }) {
      if (!state.allowed) throw new DOMException("", "NotAllowedError");
      const fitting = state.plugged.filter((one) => (!deviceId || one.deviceId === deviceId.exact) && (!facingMode?.exact || one.facingMode === facingMode.exact));
      const camera = fitting.find((one) => facingMode && one.facingMode === facingMode) ?? fitting[0];
      if (!camera) throw new DOMException("", state.plugged.length ? "OverconstrainedError" : "NotFoundError");
      canvas.getContext("2d");
      const stream = canvas.captureStream(10), [track] = stream.getVideoTracks();
      Object.defineProperties(track, { label: { value: camera.label }, getSettings: { value: () => camera } });
      tracks.push(track);
      window.cameras.used.push(camera.label);
      return stream;
    },
  };
  Object.defineProperty(navigator, "mediaDevices", { value: devices });
})();
