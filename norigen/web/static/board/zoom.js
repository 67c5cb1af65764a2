const ZOOMS = [1, 1.5, 2, 3, 4.5];
const LONG_SIDE = 13; // a grid with this many cells on a side gets zoom buttons
const FINGER_PIXELS = 34; // a grid with smaller cells than this gets them too
const NUMBER_PIXELS = 14; // the width that a column needs for a number of two digits

/** The board's size within its window, and which part of it is in sight. */
export class Zoom {
  #step = 0;
  #size = { width: 1, height: 1 };

  /** @param {ById} byId */
  constructor(byId) {
    this.byId = byId;
    byId("zoom-in").addEventListener("click", () => this.#to(this.#step + 1));
    byId("zoom-out").addEventListener("click", () => this.#to(this.#step - 1));
    // The buttons may change the layout, which an observer must leave to the next frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.#adapt())).observe(byId("board"));
  }

  /**
   * Show the whole of a new grid.
   * @param {Size} size
   */
  reset(size) {
    this.#size = size;
    this.#to(0);
  }

  /**
   * Bring a cell to the middle of a zoomed board, unless it is in sight.
   * @param {Element} cell
   */
  reveal(cell) {
    if (!this.#step) return;
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    const view = this.#box("window");
    const [leftmost, topmost] = [this.#box("rows").right, this.#box("columns").bottom];
    if (left >= leftmost && right < view.right && top >= topmost && bottom < view.bottom) return;
    this.#centre((left + right) / 2, (top + bottom) / 2);
  }

  /** @param {string} id */
  #box(id) {
    return this.byId(id).getBoundingClientRect();
  }

  #middle() {
    const { x, y, width, height } = this.#box("window");
    return [x + width / 2, y + height / 2];
  }

  /** @type {(x: number, y: number) => void} */
  #centre(x, y) {
    const [middleX, middleY] = this.#middle();
    this.byId("window").scrollBy(x - middleX, y - middleY);
  }

  /**
   * Zoom to one of `ZOOMS`, and keep the same point in the middle of the window.
   * @param {number} step
   */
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
