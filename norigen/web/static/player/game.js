import { isSolved, OPEN } from "../common/rules.js";

/**
 * The cells on which `board` differs from `next`, each with its mark: "3#12.".
 * @type {(board: string, next: string) => string}
 */
export const difference = (board, next) =>
  [...board].map((mark, cell) => (mark === next[cell] ? "" : cell + mark)).join("");

/** @type {(board: string, changes: string) => string} */
function restored(board, changes) {
  const marks = [...board];
  for (const [, cell, mark] of changes.matchAll(/(\d+)([#+.])/g)) {
    if (Number(cell) < marks.length) marks[Number(cell)] = mark;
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
    // A move is stored as the changes that undo it. A history of other marks is discarded.
    const { board, past, future, faults, finished } = store.load(`history:${puzzle.key}`);
    /** @param {string[] | undefined} list */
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

  /** @type {(cell: number, mark: string) => void} */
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

  /**
   * Count one mistake if Check has found a fault that the last Check did not.
   * @param {string[]} faults
   */
  countMistake(faults) {
    this.mistakes += Number(faults.some((fault) => !this.faults.includes(fault)));
    this.faults = faults;
    this.#settle(this.committed);
  }

  /**
   * Clear a wrong mark. It counts as a mistake, unless the last Check has counted it.
   * @param {number} cell
   */
  clearWrong(cell) {
    const counted = this.faults.some((fault) => fault.split(/[ ,]/).includes(String(cell)));
    this.mistakes += Number(!counted);
    this.write(cell, OPEN);
  }

  /**
   * Switch to another attempt's counts. Returns the old counts as the suffix of a move: "/2/47".
   * @type {(mistakes: number, hints: number) => string}
   */
  #swapCounts(mistakes, hints) {
    const old = `/${this.mistakes}/${this.hints}`;
    Object.assign(this, { mistakes, hints, faults: [], finished: false });
    return old;
  }

  /** @type {(from: string[], to: string[]) => void} */
  #travel(from, to) {
    if (!from.length) return;
    const [changes, mistakes, hints] = String(from.pop()).split("/");
    const marks = restored(this.committed, changes);
    const counts = hints ? this.#swapCounts(Number(mistakes), Number(hints)) : "";
    to.push(difference(this.committed, marks) + counts);
    this.#settle(marks);
  }

  /** @param {string} marks */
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
