import { isSolved, OPEN } from "../common/rules.js";

/** @import { Puzzle } from "../common/rules.js" */

/**
 * @typedef {object} Progress
 * @property {string} marks
 * @property {number} mistakes
 * @property {number} hints
 * @property {boolean} done
 */

/**
 * @typedef {object} Store
 * @property {(name: string) => any} load gives an empty object for an unknown name
 * @property {(name: string, fields: object) => void} save
 * @property {(key: string) => Progress} loadProgress
 * @property {(key: string, progress: Progress) => void} saveProgress
 */

/** The cells on which `board` differs from `next`, each with its mark: "3#12.". */
export const difference = (board, next) =>
  [...board].map((mark, cell) => (mark === next[cell] ? "" : cell + mark)).join("");

function restored(board, changes) {
  const marks = [...board];
  for (const [, cell, mark] of changes.matchAll(/(\d+)([#+.])/g)) {
    if (cell < marks.length) marks[cell] = mark;
  }
  return marks.join("");
}

/** One puzzle's marks and moves. Marks are written freely, and `commit` makes them one move. */
export class Game {
  /**
   * @param {Puzzle} puzzle
   * @param {Store} store
   */
  constructor(puzzle, store) {
    this.store = store;
    const { marks, mistakes, hints } = store.loadProgress(puzzle.key);
    this.puzzle = puzzle;
    this.blank = OPEN.repeat(puzzle.regions.length);
    this.marks = marks.length === this.blank.length ? marks : this.blank;
    this.mistakes = mistakes;
    this.hints = hints;
    this.committed = this.marks;
    // Each move is kept as what takes it back. A history of another board is of no use.
    const { board, past, future, faults, finished } = store.load(`history:${puzzle.key}`);
    const kept = (list) => (board === this.marks && Array.isArray(list) ? list : []);
    this.past = kept(past);
    this.future = kept(future);
    this.faults = kept(faults);
    // Whether this attempt has reached the solution, even if that move was taken back.
    this.finished = this.solved || (board === this.marks && finished === true);
  }

  get solved() {
    return isSolved(this.puzzle, this.committed);
  }

  /**
   * @param {number} cell
   * @param {string} mark
   */
  write(cell, mark) {
    this.marks = this.marks.slice(0, cell) + mark + this.marks.slice(cell + 1);
  }

  abandon() {
    this.marks = this.committed;
  }

  commit() {
    if (this.marks === this.committed) return;
    this.past.push(difference(this.committed, this.marks));
    this.future = [];
    this.#settle(this.marks);
  }

  /** Once the puzzle has been solved, this begins a new attempt with counts of its own. */
  reset() {
    this.marks = this.blank;
    if (!this.finished) return this.commit();
    this.past.push(difference(this.committed, this.blank) + this.#swapCounts(0, 0));
    this.future = [];
    this.#settle(this.blank);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Faults that the last Check found too are no new mistake. */
  countMistake(faults) {
    this.mistakes += faults.some((fault) => !this.faults.includes(fault));
    this.faults = faults;
    this.#settle(this.committed);
  }

  /** Change to another attempt's counts. Gives the old ones, as a move ends with them: "/2/47". */
  #swapCounts(mistakes, hints) {
    const old = `/${this.mistakes}/${this.hints}`;
    Object.assign(this, { mistakes, hints, faults: [], finished: false });
    return old;
  }

  #travel(from, to) {
    if (!from.length) return;
    const [changes, mistakes, hints] = String(from.pop()).split("/");
    const marks = restored(this.committed, changes);
    const counts = hints ? this.#swapCounts(Number(mistakes), Number(hints)) : "";
    to.push(difference(this.committed, marks) + counts);
    this.#settle(marks);
  }

  #settle(marks) {
    this.marks = marks;
    this.committed = marks;
    this.finished ||= this.solved;
    const { mistakes, hints, solved, past, future, faults, finished } = this;
    this.store.saveProgress(this.puzzle.key, { marks, mistakes, hints, done: solved });
    // Years of solved puzzles would fill the storage, so those keep only their last move.
    const history = { board: marks, solved, past: solved ? past.slice(-1) : past, future, faults };
    this.store.save(`history:${this.puzzle.key}`, { ...history, finished });
  }
}
