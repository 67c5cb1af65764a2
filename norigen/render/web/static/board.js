import { element } from "./dom.js";
import { DOT, OPEN, SHADE, shadedGroups, sidesOf } from "./rules.js";
import { Speech } from "./speech.js";

const MARK_NAMES = { [OPEN]: "open", [SHADE]: "shade", [DOT]: "dot" };
const ZOOM_FROM = 13; // cells a side
const ZOOMS = [1, 1.5, 2, 3, 4.5];

function setIfChanged(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

function ruler(length, every) {
  return Array.from({ length }, (_, at) => element("span", (at + 1) % every ? "" : at + 1));
}

/** The cells on the page, and which of them the keys act on. */
export class BoardView {
  cells = [];
  cursor = null;
  #zoom = 0;

  constructor(root, say) {
    this.byId = (id) => root.getElementById(id);
    this.say = say;
    this.node = this.byId("board");
    this.node.addEventListener("focus", () => {
      if (this.cells.length && this.node.matches(":focus-visible")) this.select(0, true);
    });
    this.byId("zoom-in").addEventListener("click", () => this.#zoomTo(this.#zoom + 1));
    this.byId("zoom-out").addEventListener("click", () => this.#zoomTo(this.#zoom - 1));
  }

  #zoomTo(step) {
    this.#zoom = Math.max(0, Math.min(step, ZOOMS.length - 1));
    this.byId("frame").style.setProperty("--zoom", ZOOMS[this.#zoom]);
    this.byId("zoom-out").classList.toggle("spent", !this.#zoom);
    this.byId("zoom-in").classList.toggle("spent", this.#zoom === ZOOMS.length - 1);
  }

  build(puzzle) {
    const { width, height } = puzzle;
    this.puzzle = puzzle;
    this.cursor = null;
    this.node.tabIndex = 0;
    this.cells = puzzle.regions.map(() =>
      element("div", "", { role: "gridcell", tabindex: -1, "aria-selected": false }),
    );
    const rows = Array.from({ length: height }, (_, at) => {
      const row = element("div", "", { role: "row" });
      row.append(...this.cells.slice(at * width, (at + 1) * width));
      return row;
    });
    this.node.replaceChildren(...rows);
    const every = Math.max(width, height) > 20 ? 5 : 1;
    this.byId("columns").replaceChildren(...ruler(width, every));
    this.byId("rows").replaceChildren(...ruler(height, every));
    this.byId("play").style.cssText = `--width: ${width}; --height: ${height}`;
    const run = (length, line) => Array.from({ length }, (_, at) => line(at)).join("");
    const lines = run(width, (x) => `M${x} 0V${height}`) + run(height, (y) => `M0 ${y}H${width}`);
    for (const [id, path] of Object.entries({ lines, borders: puzzle.borders })) {
      this.byId(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
      this.byId(id).firstElementChild.setAttribute("d", path);
    }
    this.byId("zoom").hidden = Math.max(width, height) < ZOOM_FROM;
    this.#zoomTo(0);
  }

  describe(cell, mark) {
    const number = this.puzzle.regions[cell] + 1;
    return this.say(`cell.${MARK_NAMES[mark]}`, {
      cell: new Speech(this.puzzle, this.say).cell(cell),
      number,
    });
  }

  paint(marks, { broken, hinted, withheld, grey, lettered }, solved) {
    const joins = new Map();
    const seen = [...marks].map((mark, cell) => (withheld.has(cell) ? OPEN : mark));
    for (const [one, other, third] of shadedGroups(this.puzzle, seen)) {
      if (other === undefined || third !== undefined) continue;
      const upright = sidesOf(this.puzzle, one).down === other;
      joins.set(one, upright ? "down" : "right").set(other, upright ? "up" : "left");
    }
    this.cells.forEach((node, cell) => {
      let label = this.describe(cell, marks[cell]);
      if (broken.has(cell)) label = this.say("cell.broken", { label });
      if (hinted.has(cell)) label = this.say("cell.hinted", { label });
      setIfChanged(node, "data-mark", MARK_NAMES[marks[cell]]);
      setIfChanged(node, "data-join", joins.get(cell) ?? "");
      setIfChanged(node, "aria-label", label);
      for (const [name, cells] of Object.entries({ broken, hinted, withheld, grey, lettered })) {
        node.classList.toggle(name, cells.has(cell));
      }
    });
    this.byId("frame").classList.toggle("solved", solved);
  }

  /** Bring a cell to the middle of a zoomed board, unless it is in sight. */
  reveal(cell) {
    if (!this.#zoom || !this.cells[cell]) return;
    const [box, view] = [this.cells[cell], this.byId("window")].map((n) =>
      n.getBoundingClientRect(),
    );
    const { left, right, top, bottom } = box;
    if (left > view.left && right < view.right && top > view.top && bottom < view.bottom) return;
    this.byId("window").scrollBy(
      left - view.left - view.width / 2,
      top - view.top - view.height / 2,
    );
  }

  /** The outline shows only to someone who is using the keys. */
  select(cell, byKey) {
    const before = this.cells[this.cursor] ?? this.node;
    before.tabIndex = -1;
    if (this.cursor !== null) before.setAttribute("aria-selected", false);
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    this.cells[cell].setAttribute("aria-selected", true);
    this.cells[cell].focus({ preventScroll: !byKey });
    this.node.classList.toggle("keyed", byKey);
  }

  cellAt(x, y) {
    const box = this.node.getBoundingClientRect();
    const { width, height } = this.puzzle;
    const column = Math.floor(((x - box.left) / box.width) * width);
    const row = Math.floor(((y - box.top) / box.height) * height);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : null;
  }
}
