import { present } from "../common/present.js";
import { byId, labelOf, pageData, say, shieldFromDoubleTap } from "./page.js";
import { Player } from "./player.js";
import { gameStore, saveSetting, setting } from "./store.js";
import { listenToTransfers } from "./transfer.js";

/**
 * The player of a whole page, with the settings and dialogs around it.
 * @param {object} page
 * @param {() => void} page.onChange Progress may have changed.
 * @param {() => void} page.onNext "Next puzzle" was pressed.
 * @param {Lookup} page.lookUp
 * @param {() => string} [page.moreResult] A last line for the result.
 */
export function pagePlayer({ onChange, onNext, lookUp, moreResult = () => "" }) {
  const [solved, lessons] = [byId("solved"), byId("lessons")];
  /** @type {string | undefined} */
  let onBoard; // the key of the puzzle that any open dialog belongs to

  function showResult() {
    const { puzzle, mistakes, hints } = present(player.game);
    const outcome = mistakes ? "player.finished" : "player.flawless";
    const lines = [
      say(outcome, { label: labelOf(puzzle), count: mistakes }),
      hints && say("site.hints", { count: hints }),
      moreResult(),
    ];
    byId("result").textContent = lines.filter(Boolean).join("\n");
    solved.showModal();
    shieldFromDoubleTap(solved);
  }

  function closeStaleDialogs() {
    const key = player.game?.puzzle.key;
    if (key !== onBoard || !player.game?.solved) solved.close();
    if (key !== onBoard && onBoard) lessons.close();
    onBoard = key;
  }

  /** Scroll the header away if a message runs off the screen. The board stays in sight. */
  function revealMessage() {
    const cutOff = byId("message").getBoundingClientRect().bottom > window.innerHeight;
    if (cutOff && byId("window").getBoundingClientRect().top > 0) byId("window").scrollIntoView();
  }

  const player = new Player(document, {
    say,
    signatures: pageData.signatures,
    store: gameStore((failing) => {
      byId("unsaved").hidden = !failing;
    }),
    onSolved: showResult,
    onChange() {
      if (player.game?.past.length && !setting("welcomed")) saveSetting("welcomed", true);
      closeStaleDialogs();
      onChange();
      byId("onward").hidden = !player.game?.solved || byId("next").hidden;
    },
  });
  const highlight = byId("highlight");
  player.highlight = highlight.checked = setting("highlight") !== false;
  highlight.addEventListener("change", () => {
    saveSetting("highlight", highlight.checked);
    player.highlight = highlight.checked;
    player.paint();
  });
  listenToTransfers(lookUp, () => player.catchUp(null));
  const again = () => player.act((game) => game.reset());
  const choices = { close() {}, next: onNext, onward: onNext, again };
  for (const [id, choice] of Object.entries(choices)) {
    byId(id).addEventListener("click", () => {
      solved.close();
      if (id !== "close") shieldFromDoubleTap();
      choice();
    });
  }
  for (const id of ["controls", "stepper"]) byId(id).addEventListener("click", revealMessage);
  // The key that made the last move may still be down.
  solved.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  byId("learn").addEventListener("click", () => lessons.showModal());
  byId("more")?.addEventListener("click", () => {
    const aside = present(document.querySelector("aside"));
    aside.focus({ preventScroll: true });
    aside.scrollIntoView();
    shieldFromDoubleTap();
  });
  byId("welcome").hidden = setting("welcomed") === true;
  return player;
}
