import { isSolved, OPEN } from "./rules.js";

/** The cells on which `board` differs from `next`, each with its mark: "3#12.". */
export const difference = (board, next) =>
  [...board].map((mark, cell) => (mark === next[cell] ? "" : cell + mark)).join("");

function restored(board, changes) {
  const marks = [...board];
  for (const [, cell, mark] of String(changes).matchAll(/(\d+)([#+.])/g)) {
    if (cell < marks.length) marks[cell] = mark;
  }
  return marks.join("");
}

/** One puzzle's marks and moves. Marks are written freely, and `commit` makes them one move. */
export class Game {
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
    const { board, past, future, faults } = store.load(`history:${puzzle.key}`);
    const kept = (list) => (board === this.marks && Array.isArray(list) ? list : []);
    [this.past, this.future, this.faults] = [past, future, faults].map(kept);
  }

  get solved() {
    return isSolved(this.puzzle, this.committed);
  }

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

  reset() {
    this.marks = this.blank;
    this.commit();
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

  #travel(from, to) {
    if (!from.length) return;
    const marks = restored(this.committed, from.pop());
    to.push(difference(this.committed, marks));
    this.#settle(marks);
  }

  #settle(marks) {
    this.marks = marks;
    this.committed = marks;
    const { mistakes, hints, solved, past, future, faults } = this;
    this.store.saveProgress(this.puzzle.key, { marks, mistakes, hints, done: solved });
    // Years of solved puzzles would fill the storage, so those keep only their last move.
    const history = { board: marks, solved, past: solved ? past.slice(-1) : past, future, faults };
    this.store.save(`history:${this.puzzle.key}`, history);
  }
}
