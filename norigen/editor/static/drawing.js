// What a setter draws, and what each tool does to it. A drawing is never changed in place.
import { cellsOf, neighbours } from "../../web/static/common/rules.js";

/**
 * @typedef {object} Drawing
 * @property {number} width
 * @property {number} height
 * @property {(number | null)[]} regions numbered in reading order, with null for a free cell
 * @property {number[]} locked the cells of the regions that must stay as they are
 * @property {number[][]} walls lines that close no region yet, each as the two cells that it parts
 */

const wallName = ([one, other]) => `${Math.min(one, other)} ${Math.max(one, other)}`;

/** The groups of cells that are connected wherever `joined` says so of two neighbours. */
function patches(drawing, joined) {
  const seen = new Set();
  const found = [];
  for (const start of drawing.regions.keys()) {
    if (seen.has(start)) continue;
    const patch = new Set([start]);
    for (const cell of patch) {
      seen.add(cell);
      for (const other of neighbours(drawing, cell)) if (joined(cell, other)) patch.add(other);
    }
    found.push([...patch]);
  }
  return found;
}

const areas = (drawing) =>
  patches(drawing, (one, other) => drawing.regions[one] === drawing.regions[other]);

/**
 * A drawing in which each connected patch of one label is a region of its own.
 * @returns {Drawing}
 */
export function tidy({ width, height, regions: labels, locked = [], walls = [] }) {
  const regions = labels.map(() => null);
  areas({ width, height, regions: labels })
    .filter(([first]) => labels[first] !== null)
    .forEach((patch, number) => {
      for (const cell of patch) regions[cell] = number;
    });
  return {
    width,
    height,
    regions,
    locked: [...new Set(locked)].filter((cell) => regions[cell] !== null).sort((a, b) => a - b),
    walls: walls.filter(([one, other]) => regions[one] === regions[other]),
  };
}

export const blank = (width, height) =>
  tidy({ width, height, regions: Array(width * height).fill(null) });

/** All that the server needs, and all that the verdict depends on. */
export const gridOf = ({ width, height, regions }) => ({ width, height, regions });

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Where a stroke's cells land: on themselves, and on their mirror image if there is one. */
function images({ width, height }, mirror) {
  const across = (cell) => cell + width - 1 - 2 * (cell % width);
  const turn = (cell) => width * height - 1 - cell;
  const image = { across, turn, down: (cell) => turn(across(cell)) }[mirror];
  return image ? [(cell) => cell, image] : [(cell) => cell];
}

/** Give each of `labels`' cells its label, unless it is locked. */
function relabel(drawing, labels) {
  for (const cell of drawing.locked) labels.delete(cell);
  return tidy({
    ...drawing,
    regions: drawing.regions.map((old, cell) => (labels.has(cell) ? labels.get(cell) : old)),
    walls: drawing.walls.filter((wall) => !wall.some((cell) => labels.has(cell))),
  });
}

/** A stroke from a region extends it. One from a free cell, or a `fresh` one, starts another. */
export function paint(drawing, cells, mirror = "", fresh = false) {
  const strokes = images(drawing, mirror).map((image) => cells.map(image));
  const meet = strokes[1]?.some((cell) => cells.includes(cell)); // then they are one new region
  const labels = new Map();
  for (const [at, stroke] of [...strokes.entries()].reverse()) {
    if (drawing.locked.includes(stroke[0])) continue;
    const label = (fresh ? null : drawing.regions[stroke[0]]) ?? `new ${meet ? 0 : at}`;
    for (const cell of stroke) labels.set(cell, label);
  }
  return relabel(drawing, labels);
}

const mirrored = (drawing, cells, mirror) =>
  images(drawing, mirror).flatMap((image) => cells.map(image));

export const erase = (drawing, cells, mirror = "") =>
  relabel(drawing, new Map(mirrored(drawing, cells, mirror).map((cell) => [cell, null])));

/** Make a region of the whole pocket of free cells around a cell. */
export function fill(drawing, cell, mirror = "") {
  if (drawing.regions[cell] !== null) return drawing;
  const pocket = areas(drawing).find((area) => area.includes(cell));
  return paint(drawing, pocket, mirror);
}

/** Lock the regions of some cells, or unlock them if the first is locked. */
export function lock(drawing, cells, mirror = "") {
  const regions = new Set(mirrored(drawing, cells, mirror).map((cell) => drawing.regions[cell]));
  const touched = [...regions].flatMap((region) => cellsOf(drawing, region));
  const locked = drawing.locked.includes(cells[0])
    ? drawing.locked.filter((cell) => !touched.includes(cell))
    : [...drawing.locked, ...touched];
  return tidy({ ...drawing, locked });
}

/**
 * Draw lines, each given as the two cells that it parts, or rub them out if the first is there.
 * What they cut off from a pocket of free cells becomes a region; the largest part stays free.
 */
export function rule(drawing, edges, mirror = "") {
  if (!edges.length) return drawing;
  const { regions, locked } = drawing;
  const walls = new Map(drawing.walls.map((wall) => [wallName(wall), wall]));
  for (const cell of regions.keys()) {
    for (const other of neighbours(drawing, cell).filter((next) => next > cell)) {
      if (regions[cell] !== regions[other]) walls.set(wallName([cell, other]), [cell, other]);
    }
  }
  const rubbing = walls.has(wallName(edges[0]));
  for (const edge of images(drawing, mirror).flatMap((image) => edges.map((e) => e.map(image)))) {
    if (edge.some((cell) => locked.includes(cell))) continue;
    if (rubbing) walls.delete(wallName(edge));
    else walls.set(wallName(edge), edge);
  }
  const parts = patches(drawing, (one, other) => !walls.has(wallName([one, other])));
  const labels = [];
  for (const [at, part] of parts.entries()) for (const cell of part) labels[cell] = at;
  const size = (cell) => parts[labels[cell]].length;
  const free = areas(drawing)
    .filter(([first]) => regions[first] === null)
    .map(
      (pocket) => labels[pocket.reduce((best, cell) => (size(cell) > size(best) ? cell : best))],
    );
  return tidy({
    ...drawing,
    regions: labels.map((label) => (free.includes(label) ? null : label)),
    walls: [...walls.values()],
  });
}

/** Rows and columns come and go at the bottom and on the right. */
export function resize(drawing, width, height) {
  const row = (cell) => Math.floor(cell / drawing.width);
  const stays = (cell) => cell % drawing.width < width && row(cell) < height;
  const moved = (cell) => row(cell) * width + (cell % drawing.width);
  const { regions } = blank(width, height);
  for (const [cell, region] of drawing.regions.entries()) {
    if (stays(cell)) regions[moved(cell)] = region;
  }
  const locked = drawing.locked.filter(stays).map(moved);
  const walls = drawing.walls.filter((wall) => wall.every(stays)).map((wall) => wall.map(moved));
  return tidy({ width, height, regions, locked, walls });
}

/** Free all but the locked cells and those to `keep`. */
export function freed(drawing, keep = []) {
  const rest = [...drawing.regions.keys()].filter((cell) => !keep.includes(cell));
  return erase(drawing, rest);
}

/** Typed rows that `norigen complete` reads, for when no server can write them. */
export function sketchText({ width, height, regions }) {
  const labels = regions.map((region) => (region === null ? "." : region + 1));
  const row = (_, at) => `${labels.slice(at * width, (at + 1) * width).join(" ")}\n`;
  return Array.from({ length: height }, row).join("");
}

const MOST_UNDOS = 200;

/** A drawing, with those that Undo and Redo lead to. */
export class Timeline {
  /** @param {{now: Drawing, past?: Drawing[], future?: Drawing[]}} drawings */
  constructor({ now, past = [], future = [] }) {
    this.now = now;
    this.past = past;
    this.future = future;
  }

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

  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.now = from.pop();
  }
}
