// Requests to Kabal. A refusal comes as a sentence for the player.
import { alertPlayer } from "./dom.js";
import { say } from "./words.js";

const LARGEST_UPLOAD = 40e6;

export class Refusal extends Error {}

export async function request(path, options = {}) {
  const reply = await fetch(`api/${path}`, { signal: AbortSignal.timeout(120_000), ...options });
  if (!reply.ok) throw new Refusal(await reply.text());
  return reply;
}

export const ask = async (command, given = {}) =>
  (await request(command, { method: "POST", body: JSON.stringify(given) })).json();

export async function upload(purpose, file, more = {}) {
  if (file?.size > LARGEST_UPLOAD) throw new Refusal(say("upload too large"));
  const given = new URLSearchParams({ name: file?.name ?? "", ...more });
  return (await request(`photo/${purpose}?${given}`, { method: "POST", body: file })).json();
}

export const explain = (error) => (error instanceof Refusal ? error.message : say("not sent"));

// Gives null, and tells the player why, where it fails.
export async function attempt(work) {
  alertPlayer("");
  try {
    return await work;
  } catch (error) {
    alertPlayer(explain(error));
    return null;
  }
}

export const command = (name, given) => attempt(ask(name, given));
