import { byId } from "./dom.js";

// Players keep what is stored here for years: a new format needs a migration from this one.
const FORMAT = 1;
const unsaved = new Map();

// A page opened from a file can ask for storage before Chromium's main process has caught up with
// the load. Its storage then reads as empty and drops every write, with no error, until a reload.
// Making a blob URL waits for that process, so it must come before any use of `localStorage`.
URL.revokeObjectURL(URL.createObjectURL(new Blob()));

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`norigen:${name}`));
  } catch {
    return null;
  }
}

export function load(name) {
  const value = unsaved.get(name) ?? stored(name);
  return value?.format === FORMAT ? value : {};
}

export function save(name, fields) {
  const value = { format: FORMAT, ...fields };
  try {
    if (stored(name)?.format > FORMAT) throw new Error("a newer page wrote this");
    localStorage.setItem(`norigen:${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
    byId("unsaved").hidden = false;
  }
}

export function loadProgress(key) {
  const { marks, mistakes, done } = load(`progress:${key}`);
  return {
    marks: typeof marks === "string" && /^[#+.]*$/.test(marks) ? marks : "",
    mistakes: Number.isInteger(mistakes) ? mistakes : 0,
    done: done === true,
  };
}

/** A puzzle stays done, even if another tab finished it or its board is cleared. */
export function saveProgress(key, { marks, mistakes, done }) {
  save(`progress:${key}`, { marks, mistakes, done: done || loadProgress(key).done });
}

export const loadHighlight = () => load("settings").highlight !== false;
export const saveHighlight = (highlight) => save("settings", { highlight });
