import { element } from "../common/dom.js";
import { difference } from "./game.js";
import { byId, inputById, say } from "./page.js";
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
 * What a page knows of the puzzle with this key, if it has it.
 * @typedef {(key: string) => {name: string, cells?: number} | undefined} Lookup
 */

/** How far a board has come. `done` stays when a board is cleared, so it tells less than `solved`. */
function reach({ marks, done }, { board, solved }) {
  const count = String(marks).replaceAll(".", "").length;
  return (board === marks ? solved : done && count) ? Infinity : count;
}

/**
 * The further board stays, with its time. Undo leads back to ours, if it had any marks.
 * @param {string} key
 * @param {ReturnType<typeof loadProgress>} theirs
 * @param {Record<string, any>} items
 * @returns {boolean} Whether marks of ours were kept in place of other ones.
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
 * @param {string} phrase
 * @param {string[]} keys
 * @param {Lookup} lookUp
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
 * Merge exported items in, and tell how it went.
 * @param {Record<string, any>} all
 * @param {Lookup} lookUp
 */
function takeUp(all, lookUp) {
  const items = Object.fromEntries(Object.entries(all).filter(([, v]) => v?.format === FORMAT));
  const [kept, refused] = [[], []];
  let count = 0;
  for (const [name, value] of Object.entries(items)) {
    const [kind, key] = name.split(":");
    if (kind === "progress") {
      const cells = lookUp(key)?.cells ?? loadProgress(key).marks.length;
      if (!areMarks(value.marks) || (cells && value.marks.length !== cells)) {
        refused.push(key);
        continue;
      }
      if (mergePuzzle(key, value, items)) kept.push(key);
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
  const chooser = inputById("import-file");
  byId("export").addEventListener("click", () => {
    const text = JSON.stringify({ norigen: "progress", format: 1, items: everythingStored() });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", "", { href, download: "norinori-progress.json" }).click();
  });
  byId("import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    let file = null;
    try {
      file = JSON.parse(await chooser.files[0].text());
    } catch {
      // It is refused below, like any other file that is not ours.
    }
    chooser.value = "";
    const ours = file?.norigen === "progress" && file.format === 1 && file.items instanceof Object;
    byId("transfer").textContent = ours ? takeUp(file.items, lookUp) : say("player.not-progress");
    if (ours) onImport();
  });
}
