// What a setter draws, and what each tool does to it. A drawing is never changed in place.
import { present } from "../../web/static/common/present.js";
import { cellsOf, neighbours } from "../../web/static/common/rules.js";

/** @typedef {Size & {regions: (number | string | null)[]}} Labelled cells with any labels */

/** @param {Wall} wall */
const wallName = ([one, other]) => `${Math.min(one, other)} ${Math.max(one, other)}`;

/**
 * The connected groups of cells, where `joined` says whether two neighbours are connected.
 * @type {(drawing: Labelled, joined: (one: number, other: number) => boolean) => Cells[]}
 */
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

/** @param {Labelled} drawing */
const areas = (drawing) =>
  patches(drawing, (one, other) => drawing.regions[one] === drawing.regions[other]);

/**
 * A drawing in which each connected patch of one label is a region of its own.
 * A region counts as filled in by Complete only if all of its cells do.
 * @type {(drawing: Labelled & {locked?: Cells, walls?: Wall[], filled?: Cells}) => Drawing}
 */
export function tidy({ width, height, regions: labels, locked = [], walls = [], filled = [] }) {
  /** @type {(number | null)[]} */
  const regions = labels.map(() => null);
  areas({ width, height, regions: labels })
    .filter(([first]) => labels[first] !== null)
    .forEach((patch, number) => {
      for (const cell of patch) regions[cell] = number;
    });
  const wasFilled = new Set(filled);
  const ownRegions = new Set(regions.filter((_, cell) => !wasFilled.has(cell))).add(null);
  return {
    width,
    height,
    regions,
    locked: [...new Set(locked)].filter((cell) => regions[cell] !== null).sort((a, b) => a - b),
    walls: walls.filter(([one, other]) => regions[one] === regions[other]),
    filled: [...regions.keys()].filter((cell) => !ownRegions.has(regions[cell])),
  };
}

/** @type {(width: number, height: number) => Drawing} */
export const blank = (width, height) =>
  tidy({ width, height, regions: Array(width * height).fill(null) });

/**
 * All that the server needs, and all that the verdict depends on.
 * @type {(layout: Layout) => Layout}
 */
export const gridOf = ({ width, height, regions }) => ({ width, height, regions });

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The mappings from a stroke's cells to the cells that it changes: themselves, and their mirror
 * images if a mirror is set.
 * @type {(size: Size, mirror: string) => ((cell: number) => number)[]}
 */
function images({ width, height }, mirror) {
  /** @param {number} cell */
  const across = (cell) => cell + width - 1 - 2 * (cell % width);
  /** @param {number} cell */
  const turn = (cell) => width * height - 1 - cell;
  /** @param {number} cell */
  const down = (cell) => turn(across(cell));
  const image = { across, turn, down }[mirror];
  return image ? [(cell) => cell, image] : [(cell) => cell];
}

/**
 * Give cells new labels. Locked cells stay as they are.
 * @type {(drawing: Drawing, labels: Map<number, string | number | null>) => Drawing}
 */
function relabel(drawing, labels) {
  for (const cell of drawing.locked) labels.delete(cell);
  return tidy({
    ...drawing,
    regions: drawing.regions.map((old, cell) =>
      labels.has(cell) ? (labels.get(cell) ?? null) : old,
    ),
    walls: drawing.walls.filter((wall) => !wall.some((cell) => labels.has(cell))),
    filled: drawing.filled.filter((cell) => !labels.has(cell)),
  });
}

/**
 * A stroke that starts in a region extends it. From a free cell, or with `fresh`, it starts a new
 * region.
 * @type {(drawing: Drawing, cells: Cells, mirror?: string, fresh?: boolean) => Drawing}
 */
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

/** @type {(drawing: Drawing, cells: Cells, mirror: string) => Cells} */
const mirrored = (drawing, cells, mirror) =>
  images(drawing, mirror).flatMap((image) => cells.map(image));

/** @type {(drawing: Drawing, cells: Cells, mirror?: string) => Drawing} */
export const erase = (drawing, cells, mirror = "") =>
  relabel(drawing, new Map(mirrored(drawing, cells, mirror).map((cell) => [cell, null])));

/**
 * Make a region of the whole pocket of free cells around a cell.
 * @type {(drawing: Drawing, cell: number, mirror?: string) => Drawing}
 */
export function fill(drawing, cell, mirror = "") {
  if (drawing.regions[cell] !== null) return drawing;
  const pocket = areas(drawing).find((area) => area.includes(cell));
  return paint(drawing, present(pocket), mirror);
}

/**
 * Lock the regions of some cells, or unlock them if the first is locked.
 * @type {(drawing: Drawing, cells: Cells, mirror?: string) => Drawing}
 */
export function lock(drawing, cells, mirror = "") {
  const regions = new Set(mirrored(drawing, cells, mirror).map((cell) => drawing.regions[cell]));
  const touched = [...regions].flatMap((region) => cellsOf(drawing, region));
  const locked = drawing.locked.includes(cells[0])
    ? drawing.locked.filter((cell) => !touched.includes(cell))
    : [...drawing.locked, ...touched];
  return tidy({ ...drawing, locked });
}

/**
 * Draw lines, or erase them if the first is already there. Where they split a pocket of free cells,
 * the largest part stays free and the others become regions.
 * @type {(drawing: Drawing, edges: Wall[], mirror?: string) => Drawing}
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
  const touched = new Set(); // the cells beside a line, whose regions become the setter's own
  for (const edge of images(drawing, mirror).flatMap((image) => edges.map((e) => e.map(image)))) {
    if (edge.some((cell) => locked.includes(cell))) continue;
    for (const cell of edge) touched.add(cell);
    if (rubbing) walls.delete(wallName(edge));
    else walls.set(wallName(edge), edge);
  }
  const parts = patches(drawing, (one, other) => !walls.has(wallName([one, other])));
  const labels = /** @type {number[]} */ ([]);
  for (const [at, part] of parts.entries()) for (const cell of part) labels[cell] = at;
  /** @param {number} cell */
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
    filled: drawing.filled.filter((cell) => !touched.has(cell)),
  });
}

/**
 * Rows and columns are added or removed at the bottom and on the right. Returns null if that would
 * cut a locked region.
 * @type {(drawing: Drawing, width: number, height: number) => Drawing | null}
 */
export function resize(drawing, width, height) {
  /** @param {number} cell */
  const row = (cell) => Math.floor(cell / drawing.width);
  /** @param {number} cell */
  const stays = (cell) => cell % drawing.width < width && row(cell) < height;
  /** @param {number} cell */
  const moved = (cell) => row(cell) * width + (cell % drawing.width);
  if (!drawing.locked.every(stays)) return null;
  const { regions } = blank(width, height);
  for (const [cell, region] of drawing.regions.entries()) {
    if (stays(cell)) regions[moved(cell)] = region;
  }
  const locked = drawing.locked.map(moved);
  const filled = drawing.filled.filter(stays).map(moved);
  const walls = drawing.walls.filter((wall) => wall.every(stays)).map((wall) => wall.map(moved));
  return tidy({ width, height, regions, locked, walls, filled });
}

/**
 * Free every cell that is not locked.
 * @type {(drawing: Drawing) => Drawing}
 */
export const freed = (drawing) => erase(drawing, [...drawing.regions.keys()]);

/**
 * The drawing after a suggested repair. A moved cell is the setter's if its new region is.
 * @type {(drawing: Drawing, move: Move) => Drawing}
 */
export function repaired({ locked, filled }, { drawing: grid, cells }) {
  const unmoved = filled.filter((cell) => !cells.includes(cell));
  const filledRegions = new Set(unmoved.map((cell) => grid.regions[cell]));
  const joining = cells.filter((cell) => filledRegions.has(grid.regions[cell]));
  return tidy({ ...grid, locked, filled: [...unmoved, ...joining] });
}

/**
 * Typed rows that `norigen complete` reads, for when no server can write them.
 * @param {Layout} layout
 */
export function sketchText({ width, height, regions }) {
  const labels = regions.map((region) => (region === null ? "." : region + 1));
  /** @type {(_: unknown, at: number) => string} */
  const rowText = (_, at) => `${labels.slice(at * width, (at + 1) * width).join(" ")}\n`;
  return Array.from({ length: height }, rowText).join("");
}

/**
 * The cells of the setter's own regions, once Complete has filled in others around them.
 * @type {(drawing: Drawing) => Cells}
 */
export const drawnCells = ({ regions, filled }) =>
  filled.length
    ? [...regions.keys()].filter((c) => regions[c] !== null && !filled.includes(c))
    : [];

/**
 * The setter's own regions as a record's `sketch`, or null if Complete filled nothing around any.
 * @type {(drawing: Drawing) => string[] | null}
 */
export function sketchRows(drawing) {
  if (!drawnCells(drawing).length) return null;
  const sketch = erase({ ...drawing, locked: [] }, drawing.filled);
  return sketchText(sketch).trimEnd().split("\n");
}
