// Test-play, in the player that solvers get.

import { present } from "../../web/static/common/present.js";
import { Player } from "../../web/static/player/player.js";
import { boardRoot, byId, counted, onClick } from "./dom.js";

/** A setter's tries are not a solver's progress, so nothing is saved. */
const NO_STORE = {
  load: () => ({}),
  save() {},
  loadProgress: () => ({ marks: "", mistakes: 0, hints: 0, done: false }),
  saveProgress() {},
};

/** @type {(editor: Editor, data: ShadowData, say: Say) => void} */
export function listenToTestPlay(editor, data, say) {
  const player = new Player(boardRoot("player", data), {
    say,
    signatures: data.signatures,
    store: NO_STORE,
    onChange() {},
    onSolved({ mistakes, hints }) {
      const tally = `${counted(mistakes, "mistake")} and ${counted(hints, "hint")}`;
      byId("played").textContent = `Solved, with ${tally}`;
    },
  });
  onClick("test", () => {
    byId("played").textContent = "Test-play";
    byId("playing").showModal();
    player.open(present(editor.findings.reasoning?.puzzle), []);
  });
}
