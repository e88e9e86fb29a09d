// The first screen.
import { startFilming } from "./camera.js";
import { $, element, pickFile, rebuild, write } from "./dom.js";
import { chosenRules, fieldOf } from "./rules.js";
import { ask, attempt, command, upload } from "./server.js";
import { face } from "./table.js";
import { say } from "./words.js";

export function showHome(state) {
  const game = state.settings.game ?? "klondike";
  write($("#rules-chosen"), chosenRules(game, state.settings[fieldOf(game)]));
  for (const radio of $("#which-game").elements) radio.checked = radio.value === (state.settings.game ?? "");
  const pairs = state.phone && location.protocol === "http:";
  $("#pairing").hidden = !pairs;
  $("#fan").hidden = pairs;
  if (pairs) $("#pairing img").src ||= "api/phone.svg";
  rebuild($("#fan"), null, () => ["KS", "QH", "JC", "AD"].map((card) => face(card)));
}

export async function offerResume() {
  const game = await ask("unfinished").catch(() => ({}));
  $("#resume").hidden = !game.name;
  $("#resume").onclick = () => startFilming({ game: game.name });
}

function usePhoto(event) {
  const button = event.currentTarget;
  pickFile(async (file) => {
    const waiting = element("span", { role: "status" }, `\u00a0${say("reading photo")}`);
    button.append(waiting);
    const isRead = await attempt(upload("read", file));
    waiting.remove();
    // The last photo's verdict must not pass for this one's.
    if (!isRead && button.id === "other-photo") await ask("stop").catch(() => {});
    window.scrollTo(0, 0);
  });
}

$("#which-game").onchange = ({ target }) => command("settings", { game: target.value || null });
$("#start").onclick = () => startFilming();
$("#guide").onclick = () => startFilming({ guided: true });
$("#winnable").onclick = () => startFilming({ errand: "winnable" });
$("#demo").onclick = () => command("demo");
$("#photo").onclick = $("#other-photo").onclick = usePhoto;
