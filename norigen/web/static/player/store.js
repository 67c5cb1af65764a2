// Players keep what is stored here for years: a new format needs a migration from this one.
export const FORMAT = 1;
const unsaved = new Map();
/** @type {((failing: boolean) => void)[]} */
const listeners = [];

// A page opened from a file can ask for storage before Chromium's main process has caught up with
// the load. Its storage then reads as empty and drops every write, with no error, until a reload.
// Making a blob URL waits for that process, so it must come before any use of `localStorage`.
URL.revokeObjectURL(URL.createObjectURL(new Blob()));

/** @param {string} name */
function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`norigen:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string) => Saved} */
export function load(name) {
  const value = unsaved.get(name) ?? stored(name);
  return value?.format === FORMAT ? value : {};
}

/** @type {(name: string, fields: Saved) => void} */
export function save(name, fields) {
  const value = { format: FORMAT, ...fields };
  try {
    if (stored(name)?.format > FORMAT) throw new Error("a newer page wrote this");
    localStorage.setItem(`norigen:${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  for (const listener of listeners) listener(unsaved.size > 0);
}

/** @param {unknown} count */
const wholeOrZero = (count) => (Number.isInteger(count) ? Number(count) : 0);

/**
 * @param {unknown} marks
 * @returns {marks is string}
 */
export const areMarks = (marks) => typeof marks === "string" && /^[#+.]+$/.test(marks);

/** @type {(key: string) => Progress} */
export function loadProgress(key) {
  const { marks, mistakes, hints, done } = load(`progress:${key}`);
  return {
    marks: areMarks(marks) ? marks : "",
    mistakes: wholeOrZero(mistakes),
    hints: wholeOrZero(hints),
    done: done === true,
  };
}

/**
 * A puzzle stays done, even if another tab finished it or its board is cleared.
 * @type {(key: string, progress: Progress) => void}
 */
export function saveProgress(key, { marks, mistakes, hints, done }) {
  save(`progress:${key}`, { marks, mistakes, hints, done: done || loadProgress(key).done });
}

/**
 * Where a player keeps its games. Pages and elements of one site share it.
 * @param {(failing: boolean) => void} onSave is told after each save whether any item is unsaved
 */
export function gameStore(onSave) {
  listeners.push(onSave);
  return { load, save, loadProgress, saveProgress };
}

/** @param {keyof Settings} name */
export const setting = (name) => load("settings")[name];
/** @type {(name: keyof Settings, value: boolean) => void} */
export const saveSetting = (name, value) =>
  save("settings", { ...load("settings"), [name]: value });

/** Seconds by kind of puzzle, such as `6x6-easy`. */
export const bestTimes = () => ({ ...load("best").times });

/**
 * Save each of these times that beats the stored record.
 * @param {Saved["times"]} times
 */
export function saveBestTimes(times) {
  const best = bestTimes();
  for (const [kind, seconds] of Object.entries({ ...times })) {
    if (seconds > 0 && !(best[kind] <= seconds)) best[kind] = Number(seconds);
  }
  save("best", { times: best });
}

export function everythingStored() {
  /** @type {string[]} */
  let names = [];
  try {
    names = Object.keys(localStorage).flatMap((name) => name.match(/^norigen:(.+)/)?.[1] ?? []);
  } catch {
    // Storage is blocked, so everything is in `unsaved`.
  }
  return Object.fromEntries([...names, ...unsaved.keys()].map((name) => [name, load(name)]));
}
