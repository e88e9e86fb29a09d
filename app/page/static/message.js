// The box of words at the table. All that is spoken is one of its lines, as that line appears.
import { $, element, write } from "./dom.js";
import { chime, speak } from "./speech.js";
import { say } from "./words.js";

const SIGNS = { foul: "!", question: "?", trouble: "!", won: "✓" };
const URGENT = ["trouble", "won", "over", "reminder", "errand"];
const said = {};
let before = null;

// `message` is the status, or the hint or the guide's step that takes its place.
export function showMessage(state, message) {
  const { foul, question, remark } = state, { kind } = message;
  const lines = {
    remark: remark.text,
    sentence: message.text,
    because: message.more,
    aside: message.aside,
    warning: state.warning,
    standing: foul && kind !== "foul" ? say("standing", { text: foul.why }) : "",
    unanswered: question && kind !== "question" ? say("unanswered", { text: question.why }) : "",
  };
  $("#message").dataset.kind = kind;
  write($("#sign"), SIGNS[kind]);
  for (const [id, text] of Object.entries(lines)) write($(`#${id}`), text);
  announce(state, message, lines);
  before = state;
}

export function forgetHint() {
  delete said.advice;
}

function announce(state, { kind, text, more, hint }, lines) {
  const fresh = (slot, words, key = words) => {
    const isNew = words && said[slot] !== key;
    said[slot] = words && key;
    return isNew ? words : "";
  };
  const urgent = URGENT.includes(kind) ? [text, ["trouble", "errand"].includes(kind) && more].filter(Boolean).join(" ") : "";
  const news = {
    remark: fresh("remark", lines.remark, state.remark.number),
    status: fresh("status", urgent, (kind === "over" && state.game) || urgent), // a lost game that then sticks has one ending
    foul: fresh("foul", kind === "foul" ? text : lines.standing, state.foul?.why),
    question: fresh("question", kind === "question" ? text : lines.unanswered, state.question?.why),
  };
  if (!before) return;
  const hasWon = kind === "won" && news.status, isMended = before.foul && !state.foul && news.remark;
  const tunes = { won: hasWon, foul: news.foul, question: news.question, mended: isMended, move: state.moves > before.moves };
  chime(Object.keys(tunes).find((tune) => tunes[tune]));
  const words = Object.values(news).filter(Boolean).join(" ");
  if (words) $("#message").scrollIntoView({ block: "nearest" });
  speak(words, true);
  if (hasWon) celebrate();

  if (!["hint", "nudge", "guide"].includes(kind) || state.demo?.hurries) return;
  // A run of draws has one key. It is said once, and then only counted down.
  if (!fresh("advice", text, [state.game, kind, state.hint?.key, hint?.draws ? "" : text].join())) return;
  speak([hint && fresh("outlook", hint.outlook), text, hint && more].filter(Boolean).join(" "));
}

function celebrate() {
  const pieces = Array.from({ length: 36 }, (_, n) => element("span", {}, `${"♠♥♣♦"[n % 4]}\ufe0e`));
  for (const piece of pieces) Object.assign(piece.style, { left: `${Math.random() * 97}%`, animationDelay: `${Math.random() * 2.5}s` });
  $("#confetti").replaceChildren(...pieces);
}
