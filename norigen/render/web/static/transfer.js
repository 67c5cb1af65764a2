import { element } from "./dom.js";
import { difference } from "./game.js";
import { byId, say } from "./page.js";
import {
  everythingStored,
  FORMAT,
  load,
  loadProgress,
  save,
  saveBestTimes,
  saveProgress,
} from "./store.js";

/** How far a board has come. `done` stays when a board is cleared, so it tells less than `solved`. */
function reach({ marks, done }, { board, solved }) {
  const count = String(marks).replaceAll(".", "").length;
  return (board === marks ? solved : done && count) ? Infinity : count;
}

/** The further board stays, with its time. Undo leads back to ours, if it had any marks. */
function mergePuzzle(key, theirs, items) {
  const [ours, history] = [loadProgress(key), load(`history:${key}`)];
  const other = { ...items[`history:${key}`] };
  const further = reach(theirs, other) > reach(ours, history);
  saveProgress(key, { ...(further || !ours.marks ? theirs : ours), done: theirs.done === true });
  if (!ours.done && (further || theirs.done)) {
    save(`time:${key}`, items[`time:${key}`] ?? { partial: true });
  }
  if (further && /[#+]/.test(ours.marks)) {
    const earlier = history.board === ours.marks && Array.isArray(history.past) ? history.past : [];
    const past = [...earlier, difference(ours.marks, theirs.marks)];
    save(`history:${key}`, {
      board: theirs.marks,
      solved: reach(theirs, other) === Infinity,
      past,
    });
  } else if (further || !history.format) save(`history:${key}`, other);
}

/** Merge exported items in. Returns how many puzzles they have. */
function takeUp(all) {
  const items = Object.fromEntries(Object.entries(all).filter(([, v]) => v?.format === FORMAT));
  let puzzles = 0;
  for (const [name, value] of Object.entries(items)) {
    const [kind, key] = name.split(":");
    if (kind === "progress" && typeof value.marks === "string") {
      mergePuzzle(key, value, items);
      puzzles++;
    } else if (kind === "best") saveBestTimes(value.times);
    else if (["settings", "last"].includes(kind) && !load(name).format) save(name, value);
  }
  return puzzles;
}

/** Export and import of all that is saved, since browsers do not keep it for ever. */
export function listenToTransfers(onImport) {
  byId("export").addEventListener("click", () => {
    const text = JSON.stringify({ norigen: "progress", format: 1, items: everythingStored() });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", "", { href, download: "norinori-progress.json" }).click();
  });
  byId("import").addEventListener("click", () => byId("import-file").click());
  byId("import-file").addEventListener("change", async ({ target }) => {
    let file = null;
    try {
      file = JSON.parse(await target.files[0].text());
    } catch {
      // It is refused below, like any other file that is not ours.
    }
    target.value = "";
    const ours = file?.norigen === "progress" && file.format === 1 && file.items instanceof Object;
    const count = ours ? takeUp(file.items) : 0;
    byId("transfer").textContent = say(ours ? "player.imported" : "player.not-progress", { count });
    if (ours) onImport();
  });
}
