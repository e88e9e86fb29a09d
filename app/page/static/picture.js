// The picture of the table, with the hint and any foul drawn on the real cards.
import { $, pause, rebuild, shape } from "./dom.js";
import { request } from "./server.js";

const video = $("#picture video"), image = $("#picture img"), marks = $("#marks");
let wanted = false, fetching = false;

export function showPicture(state, filmsHere) {
  video.hidden = !filmsHere;
  wanted = !filmsHere && state.stage !== "idle";
  if (!wanted) image.hidden = true;
  const [width, height] = filmsHere && video.videoWidth ? [video.videoWidth, video.videoHeight] : state.size;
  $("#picture").style.setProperty("--shape", width / height);
  fetchPictures();
}

async function fetchPictures() {
  if (fetching) return;
  fetching = true;
  for (let number = -1; wanted; ) {
    try {
      const reply = await request(`picture?since=${number}`), picture = await reply.blob();
      number = reply.headers.get("Picture-Number");
      if (!picture.size) continue;
      const old = image.src;
      image.src = URL.createObjectURL(picture);
      await image.decode();
      image.hidden = !wanted;
      URL.revokeObjectURL(old);
    } catch {
      await pause(1000);
    }
  }
  fetching = false;
}

export function drawMarks(state, hint) {
  const seen = Object.entries(state.spots).map(([spot, one]) => ({ spot, ...one })).filter(({ outline }) => outline), wrong = state.foul?.cards ?? [];
  const among = (cards) => seen.filter(({ card, spot }) => cards.includes(card) || cards.includes(spot));
  const outlines = (spots, kind) => spots.map(({ outline }) => shape("polygon", { class: kind, points: outline.join(" ") }));
  const unit = Math.max(...state.size) / 100;
  marks.setAttribute("viewBox", `0 0 ${state.size.join(" ")}`);
  rebuild(marks, [seen, state.stage, wrong, hint?.arrow, hint?.marks], () => [
    ...outlines(state.stage === "aiming" ? seen : [], "read"),
    ...outlines(among(wrong), "wrong"),
    ...among(wrong.slice(0, 1)).flatMap(({ outline }) => badge(outline[1], unit)),
    ...outlines(among(hint?.marks ?? []), "moved"),
    ...(hint?.arrow ? arrow(...hint.arrow, unit) : []),
  ]);
}

const badge = ([x, y], unit) => [shape("circle", { cx: x, cy: y, r: 2 * unit }), shape("text", { x, y, "font-size": 3 * unit }, "!")];

// It bends, so that it does not hide the cards between.
function arrow([x0, y0], [x1, y1], unit) {
  const bend = x1 > x0 ? 0.25 : -0.25;
  const [x, y] = [(x0 + x1) / 2 + (y1 - y0) * bend, (y0 + y1) / 2 - (x1 - x0) * bend];
  const heading = Math.atan2(y1 - y, x1 - x);
  const barb = (turn) => `${x1 - 3 * unit * Math.cos(heading + turn)} ${y1 - 3 * unit * Math.sin(heading + turn)}`;
  const d = `M${x0} ${y0}Q${x} ${y} ${x1} ${y1}M${barb(0.55)}L${x1} ${y1}L${barb(-0.55)}`;
  return [shape("path", { class: "edge", d }), shape("path", { class: "arrow", d })];
}
