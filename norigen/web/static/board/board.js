import { element, finderIn } from "../common/dom.js";
import { DOT, OPEN, SHADE, shadedGroups, sidesOf } from "../common/rules.js";
import { Speech } from "../common/words.js";
import { Zoom } from "./zoom.js";

/**
 * The background layers that draw a cell's part of the band around a sketched shape.
 * @param {number} cell
 * @param {number} width
 * @param {Set<number>} tint
 * @param {Set<number>} deep
 */
function outline(cell, width, tint, deep) {
  const layers = [];
  for (const x of [-1, 0, 1]) {
    for (const y of [-1, 0, 1]) {
      const [column, other] = [(cell % width) + x, cell + y * width + x];
      const inGrid = column >= 0 && column < width;
      if (inGrid && tint.has(other) && deep.has(other) === deep.has(cell)) continue;
      const place = `${50 + 50 * x}% ${50 + 50 * y}% / ${x ? 20 : 100}% ${y ? 20 : 100}%`;
      layers.push(`linear-gradient(var(--band) 0 0) ${place} no-repeat`);
    }
  }
  return layers.join();
}

/**
 * An SVG path, in cells, around the grid and each region. Free cells have no border between them.
 * @param {Layout} layout
 */
export function borderPath({ width, height, regions }) {
  const owners = regions.map((region) => region ?? -1);
  const inner = owners.map((owner, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const left = x && owners[cell - 1] !== owner ? `M${x} ${y}v1` : "";
    const top = y && owners[cell - width] !== owner ? `M${x} ${y}h1` : "";
    return left + top;
  });
  return `M0 0H${width}V${height}H0Z${inner.join("")}`;
}

/**
 * An SVG path, in cells, of the thin lines between all cells.
 * @param {Layout} layout
 */
export function linePath({ width, height }) {
  /** @type {(length: number, line: (at: number) => string) => string} */
  const run = (length, line) => Array.from({ length }, (_, at) => line(at)).join("");
  return run(width, (x) => `M${x} 0V${height}`) + run(height, (y) => `M0 ${y}H${width}`);
}

/** @type {Record<string, string>} */
const MARK_NAMES = { [OPEN]: "open", [SHADE]: "shade", [DOT]: "dot" };
const LOOKS = ["broken", "hinted", "withheld", "grey", "lettered"];

/** @type {(node: Element, name: string, value: string) => void} */
function setIfChanged(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** @param {number} length */
const ruler = (length) => Array.from({ length }, (_, at) => element("span", String(at + 1)));

/** Draws a grid with its marks, and keeps the cursor that the keys act on. */
export class BoardView {
  /** @type {HTMLElement[]} */
  cells = [];
  /** @type {number | null} */
  cursor = null;
  /** @type {Layout} */
  puzzle = { width: 0, height: 0, regions: [] };
  #zoom;
  #shown = ""; // the key and size of the grid that the cells were made for

  /**
   * @param {Root} root that holds the markup of play.html
   * @param {Say} say
   */
  constructor(root, say) {
    /** @type {ById} */
    this.byId = finderIn(root);
    this.say = say;
    this.node = this.byId("board");
    this.node.addEventListener("focus", () => {
      if (this.cells.length && this.node.matches(":focus-visible")) this.select(0, true);
    });
    this.#zoom = new Zoom(this.byId);
  }

  /**
   * Draw a grid. If its key and size are unchanged, the cursor, the focus and the zoom stay.
   * @param {Layout} puzzle
   */
  build(puzzle) {
    const { key, width, height } = puzzle;
    this.puzzle = puzzle;
    const shown = `${key} ${width} ${height}`;
    if (shown !== this.#shown) this.#makeCells(puzzle);
    this.#shown = shown;
    const [tint, deep] = [new Set(puzzle.tint), new Set(puzzle.deep)];
    for (const [cell, node] of this.cells.entries()) {
      node.classList.toggle("tinted", tint.has(cell));
      node.classList.toggle("deep", deep.has(cell));
      node.style.setProperty("--outline", tint.has(cell) ? outline(cell, width, tint, deep) : "");
    }
    const paths = { lines: linePath(puzzle), borders: borderPath(puzzle) };
    for (const [id, path] of Object.entries(paths)) {
      this.byId(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
      this.byId(id).children[0].setAttribute("d", path);
    }
  }

  /** @param {Layout} puzzle */
  #makeCells(puzzle) {
    const { width, height } = puzzle;
    this.node.classList.remove("keyed");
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
    this.byId("columns").replaceChildren(...ruler(width));
    this.byId("rows").replaceChildren(...ruler(height));
    this.byId("play").style.setProperty("--width", String(width));
    this.byId("play").style.setProperty("--height", String(height));
    this.#zoom.reset(puzzle);
  }

  /** @type {(cell: number, mark: string) => string} */
  describe(cell, mark) {
    const number = (this.puzzle.regions[cell] ?? -1) + 1;
    const name = new Speech(this.puzzle, this.say).cell(cell);
    return this.say(`cell.${number ? MARK_NAMES[mark] : "free"}`, { cell: name, number });
  }

  /**
   * @param {string} marks
   * @param {Record<string, Set<number>>} looks the cells that have each of `LOOKS`, if any do
   */
  paint(marks, looks = {}, solved = false) {
    /** @type {(look: string, cell: number) => boolean} */
    const has = (look, cell) => looks[look]?.has(cell) ?? false;
    const joins = new Map();
    const seen = [...marks].map((mark, cell) => (has("withheld", cell) ? OPEN : mark));
    for (const [one, other, third] of shadedGroups(this.puzzle, seen)) {
      if (other === undefined || third !== undefined) continue;
      const upright = sidesOf(this.puzzle, one).down === other;
      joins.set(one, upright ? "down" : "right").set(other, upright ? "up" : "left");
    }
    this.cells.forEach((node, cell) => {
      let label = this.describe(cell, marks[cell]);
      if (has("broken", cell)) label = this.say("cell.broken", { label });
      if (has("hinted", cell)) label = this.say("cell.hinted", { label });
      setIfChanged(node, "data-mark", MARK_NAMES[marks[cell]]);
      setIfChanged(node, "data-join", joins.get(cell) ?? "");
      setIfChanged(node, "aria-label", label);
      for (const look of LOOKS) node.classList.toggle(look, has(look, cell));
    });
    this.byId("frame").classList.toggle("solved", solved);
  }

  /**
   * Bring a cell to the middle of a zoomed board, unless it is in sight.
   * @param {number | undefined} cell
   */
  reveal(cell) {
    if (cell !== undefined && this.cells[cell]) this.#zoom.reveal(this.cells[cell]);
  }

  /**
   * Move the cursor. Its outline shows only if it was moved by a key.
   * @type {(cell: number, byKey: boolean) => void}
   */
  select(cell, byKey) {
    const before = this.cursor === null ? this.node : this.cells[this.cursor];
    before.tabIndex = -1;
    if (this.cursor !== null) before.setAttribute("aria-selected", "false");
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    this.cells[cell].setAttribute("aria-selected", "true");
    this.cells[cell].focus({ preventScroll: !byKey });
    this.node.classList.toggle("keyed", byKey);
    const { width } = this.puzzle;
    this.byId("cursor").style.translate = `${cell % width}00% ${Math.floor(cell / width)}00%`;
  }

  /** @type {(x: number, y: number) => number | null} */
  cellAt(x, y) {
    const box = this.node.getBoundingClientRect();
    const { width, height } = this.puzzle;
    const column = Math.floor(((x - box.left) / box.width) * width);
    const row = Math.floor(((y - box.top) / box.height) * height);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : null;
  }
}
