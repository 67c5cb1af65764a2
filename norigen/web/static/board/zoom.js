const ZOOMS = [1, 1.5, 2, 3, 4.5];
const LONG_SIDE = 13; // cells, from which a grid can always be zoomed
const FINGER_PIXELS = 34; // as can one with smaller cells than this
const NUMBER_PIXELS = 14; // that a column needs for a number of two digits

/** The board's size within its window, and which part of it is in sight. */
export class Zoom {
  #step = 0;
  #size = { width: 1, height: 1 };

  /** @param {(id: string) => HTMLElement} byId */
  constructor(byId) {
    this.byId = byId;
    byId("zoom-in").addEventListener("click", () => this.#to(this.#step + 1));
    byId("zoom-out").addEventListener("click", () => this.#to(this.#step - 1));
    // The buttons may change the layout, which an observer must leave to the next frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.#adapt())).observe(byId("board"));
  }

  /** @param {{width: number, height: number}} size of a grid that is to be shown whole */
  reset(size) {
    this.#size = size;
    this.#to(0);
  }

  /** @param {Element} cell to bring to the middle of a zoomed board, unless it is in sight */
  reveal(cell) {
    if (!this.#step) return;
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    const view = this.#box("window");
    const [leftmost, topmost] = [this.#box("rows").right, this.#box("columns").bottom];
    if (left >= leftmost && right < view.right && top >= topmost && bottom < view.bottom) return;
    this.#centre((left + right) / 2, (top + bottom) / 2);
  }

  #box(id) {
    return this.byId(id).getBoundingClientRect();
  }

  #middle() {
    const { x, y, width, height } = this.#box("window");
    return [x + width / 2, y + height / 2];
  }

  #centre(x, y) {
    const [middleX, middleY] = this.#middle();
    this.byId("window").scrollBy(x - middleX, y - middleY);
  }

  /** What is in the middle of the window stays there. */
  #to(step) {
    const [before, [x, y]] = [this.#box("board"), this.#middle()];
    this.#step = Math.max(0, Math.min(step, ZOOMS.length - 1));
    this.byId("play").style.setProperty("--zoom", String(ZOOMS[this.#step]));
    this.byId("zoom-out").classList.toggle("spent", !this.#step);
    this.byId("zoom-in").classList.toggle("spent", this.#step === ZOOMS.length - 1);
    this.byId("pan").hidden = !this.#step;
    this.#adapt();
    const after = this.#box("board");
    const scale = after.width / before.width;
    this.#centre(after.x + (x - before.x) * scale, after.y + (y - before.y) * scale);
  }

  #adapt() {
    const { width, height } = this.#size;
    const cell = this.#box("board").width / width;
    const wanted = this.#step || cell < FINGER_PIXELS || Math.max(width, height) >= LONG_SIDE;
    this.byId("zoom").hidden = !wanted;
    this.byId("columns").classList.toggle("crowded", cell < NUMBER_PIXELS);
  }
}
