import { element } from "../common/dom.js";
import { present } from "../common/present.js";
import { difference } from "./game.js";
import { byId, say } from "./page.js";
import {
  areMarks,
  everythingStored,
  FORMAT,
  load,
  loadProgress,
  save,
  saveBestTimes,
  saveProgress,
} from "./store.js";

/**
 * How far a board has come: its number of marks, or Infinity if it is solved. The history's
 * `solved` is preferred, since `done` stays true when a board is cleared.
 * @type {(progress: Progress, history: Saved) => number}
 */
function reach({ marks, done }, { board, solved }) {
  const count = String(marks).replaceAll(".", "").length;
  return (board === marks ? solved : done && count) ? Infinity : count;
}

/**
 * Keep whichever board has come further, with its time. If the imported board replaces marks, Undo
 * brings them back.
 * @param {string} key
 * @param {Progress} theirs
 * @param {Record<string, Saved>} items
 * @returns {boolean} whether this browser's marks were kept in place of different imported ones
 */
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
  return !further && /[#+]/.test(ours.marks) && ours.marks !== theirs.marks;
}

/**
 * A sentence that names some boards, or nothing if there are none.
 * @type {(phrase: string, keys: string[], lookUp: Lookup) => string}
 */
function naming(phrase, keys, lookUp) {
  if (!keys.length) return "";
  const names = keys.flatMap((key) => lookUp(key)?.name ?? []);
  const count = keys.length - names.length;
  if (count) names.push(say("transfer.elsewhere", { count }));
  const boards = names.reduce((first, second) => say("list.comma", { first, second }));
  return say(phrase, { boards });
}

/**
 * Merge exported items into the storage, and return a report for the player.
 * @type {(all: Record<string, Saved>, lookUp: Lookup) => string}
 */
function importItems(all, lookUp) {
  const items = Object.fromEntries(Object.entries(all).filter(([, v]) => v?.format === FORMAT));
  const [kept, refused] = /** @type {string[][]} */ ([[], []]);
  let count = 0;
  for (const [name, value] of Object.entries(items)) {
    const [kind, key] = name.split(":");
    if (kind === "progress") {
      const cells = lookUp(key)?.cells ?? loadProgress(key).marks.length;
      if (!areMarks(value.marks) || (cells && value.marks.length !== cells)) {
        refused.push(key);
        continue;
      }
      if (mergePuzzle(key, /** @type {Progress} */ (value), items)) kept.push(key);
      count++;
    } else if (kind === "best") saveBestTimes(value.times);
    else if (["settings", "last"].includes(kind) && !load(name).format) save(name, value);
  }
  const lines = [
    say("player.imported", { count }),
    naming("transfer.kept", kept, lookUp),
    naming("transfer.refused", refused, lookUp),
  ];
  return lines.filter(Boolean).join("\n");
}

/**
 * Export and import of all that is saved, since browsers do not keep it for ever.
 * @param {Lookup} lookUp
 * @param {() => void} onImport
 */
export function listenToTransfers(lookUp, onImport) {
  const chooser = byId("import-file");
  byId("export").addEventListener("click", () => {
    const text = JSON.stringify({ norigen: "progress", format: 1, items: everythingStored() });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", "", { href, download: "norinori-progress.json" }).click();
  });
  byId("import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    let file = null;
    try {
      file = JSON.parse(await present(chooser.files)[0].text());
    } catch {
      // It is refused below, like any other file that is not ours.
    }
    chooser.value = "";
    const ours = file?.norigen === "progress" && file.format === 1 && file.items instanceof Object;
    byId("transfer").textContent = ours
      ? importItems(file.items, lookUp)
      : say("player.not-progress");
    if (ours) onImport();
    byId("transfer").scrollIntoView({ block: "nearest" });
  });
}
