// Speech and soft sounds. Browsers allow neither until the page has been touched.
import { language } from "./words.js";

const TUNES = { move: [660], foul: [311, 233], question: [440, 587], mended: [523, 659], won: [523, 659, 784, 1047] };
const PLAIN_VOICES = /^(Nora|Henrik|Daniel|Serena|Samantha|Karen|Moira|Tessa|Alex)\b/;
let audio = null, enabled = true, urgent = null;

export const isUnlocked = () => audio !== null;
export const enableSound = (on) => (enabled = on && !localStorage.quiet);

// iOS wants the first words spoken inside a tap's handler.
export function unlock() {
  if (audio) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes all
  audio = window.AudioContext ? new AudioContext() : false;
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}

// A voice that needs the network would send the words out of the home.
function voices() {
  const tags = language() === "nb" ? /^(nb|no|nn|nob|nor)([-_]|$)/i : /^eng?([-_]|$)/i;
  return (window.speechSynthesis?.getVoices() ?? []).filter((voice) => tags.test(voice.lang) && voice.localService);
}

// Safari calls every voice the default, and lists its joke voices first.
function bestVoice() {
  const usable = voices(), defaults = usable.filter((voice) => voice.default);
  return (defaults.length === 1 ? defaults[0] : usable.find((voice) => PLAIN_VOICES.test(voice.name))) ?? usable[0] ?? null;
}

// Some browsers list no voices at all, and still speak.
export const canSpeak = () => Boolean(window.speechSynthesis) && (voices().length > 0 || !speechSynthesis.getVoices().length);

// A hint gives way to anything newer, but waits for a foul to be said in full.
export function speak(text, isUrgent = false) {
  if (!enabled || !text || !canSpeak()) return;
  if (isUrgent || !urgent || !speechSynthesis.speaking) speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language() === "nb" ? "nb-NO" : "en-GB";
  utterance.voice = bestVoice();
  if (isUrgent) {
    urgent = utterance;
    utterance.onend = utterance.onerror = () => (urgent = urgent === utterance ? null : urgent);
  }
  speechSynthesis.speak(utterance);
}

export function chime(kind) {
  if (!enabled || !audio) return;
  audio.resume();
  (TUNES[kind] ?? []).forEach((frequency, n) => {
    const start = audio.currentTime + 0.14 * n, tone = new OscillatorNode(audio, { frequency }), level = new GainNode(audio, { gain: 0 });
    level.gain.setTargetAtTime(0.09, start, 0.008);
    level.gain.setTargetAtTime(0, start + 0.04, 0.07);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}
