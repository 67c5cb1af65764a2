const FORMAT = 1; // with the names of store.js, so that a page and an element share a puzzle's marks

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`norigen:${name}`));
  } catch {
    return null;
  }
}

/** Where an element keeps progress. `onUnsaved` is told when the browser will not. */
export function elementStore(onUnsaved) {
  const load = (name) => (stored(name)?.format === FORMAT ? stored(name) : {});
  function save(name, fields) {
    if (stored(name)?.format > FORMAT) return onUnsaved();
    try {
      localStorage.setItem(`norigen:${name}`, JSON.stringify({ format: FORMAT, ...fields }));
    } catch {
      onUnsaved();
    }
  }
  return {
    load,
    save,
    loadProgress(key) {
      const { marks, mistakes, hints, done } = load(`progress:${key}`);
      const count = (value) => (Number.isInteger(value) ? value : 0);
      const board = typeof marks === "string" && /^[#+.]*$/.test(marks) ? marks : "";
      return { marks: board, mistakes: count(mistakes), hints: count(hints), done: done === true };
    },
    saveProgress(key, progress) {
      const done = progress.done || load(`progress:${key}`).done === true;
      save(`progress:${key}`, { ...progress, done });
    },
  };
}
