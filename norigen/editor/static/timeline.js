// Undo and Redo.
import { present } from "../../web/static/common/present.js";
import { same, tidy } from "./drawing.js";

const MOST_UNDOS = 200;

/** A drawing, with those that Undo and Redo lead to. */
export class Timeline {
  /** @param {{now: Drawing, past?: Drawing[], future?: Drawing[]}} drawings */
  constructor({ now, past = [], future = [] }) {
    this.now = now;
    this.past = past;
    this.future = future;
  }

  /** @param {Drawing} drawing */
  push(drawing) {
    if (same(drawing, this.now)) return;
    this.past = [...this.past, this.now].slice(-MOST_UNDOS);
    this.future = [];
    this.now = drawing;
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /** @type {(from: Drawing[], to: Drawing[]) => void} */
  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.now = tidy(present(from.pop())); // a stored drawing may lack some fields
  }
}
