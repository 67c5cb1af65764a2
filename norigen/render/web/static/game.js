import { isSolved, OPEN } from "./rules.js";
import { loadProgress, saveProgress } from "./store.js";

/** One puzzle's marks and moves. Marks are written freely, and `commit` makes them one move. */
export class Game {
  constructor(puzzle) {
    const { marks, mistakes } = loadProgress(puzzle.key);
    this.puzzle = puzzle;
    this.blank = OPEN.repeat(puzzle.regions.length);
    this.marks = marks.length === this.blank.length ? marks : this.blank;
    this.mistakes = mistakes;
    this.committed = this.marks;
    this.past = [];
    this.future = [];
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
    this.past.push(this.committed);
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

  countMistake() {
    this.mistakes += 1;
    this.#settle(this.committed);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.committed);
    this.#settle(from.pop());
  }

  #settle(marks) {
    this.marks = marks;
    this.committed = marks;
    saveProgress(this.puzzle.key, { marks, mistakes: this.mistakes, done: this.solved });
  }
}
