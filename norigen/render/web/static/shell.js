import { byId, labelOf, pageData, say } from "./page.js";
import { Player } from "./player.js";
import { load, loadProgress, save, saveProgress, saveSetting, setting } from "./store.js";
import { listenToTransfers } from "./transfer.js";

function showResult({ puzzle, mistakes }) {
  const result = { label: labelOf(puzzle), count: mistakes };
  byId("result").textContent = say(mistakes ? "player.finished" : "player.flawless", result);
  byId("solved").showModal();
}

/** The player of a whole page, with the settings and dialogs around it. */
export function pagePlayer(onChange) {
  const player = new Player(document, {
    say,
    signatures: pageData.signatures,
    store: { load, save, loadProgress, saveProgress },
    onSolved: showResult,
    onChange() {
      if (player.game?.past.length && !setting("welcomed")) saveSetting("welcomed", true);
      onChange();
    },
  });
  player.highlight = byId("highlight").checked = setting("highlight") !== false;
  byId("highlight").addEventListener("change", ({ target }) => {
    saveSetting("highlight", target.checked);
    player.highlight = target.checked;
    player.paint();
  });
  listenToTransfers(() => player.catchUp(null));
  byId("close").addEventListener("click", () => byId("solved").close());
  byId("learn").addEventListener("click", () => byId("lessons").showModal());
  byId("again").addEventListener("click", () => {
    byId("solved").close();
    player.act((game) => game.reset());
  });
  byId("welcome").hidden = setting("welcomed") === true;
  return player;
}
