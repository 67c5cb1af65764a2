// The rules of Norinori. A board's marks are one character for each cell, in reading order.
export const OPEN = ".";
export const SHADE = "#";
export const DOT = "+";

/** @type {(puzzle: Puzzle, cell: number) => string} */
export const rightMark = (puzzle, cell) => (puzzle.solution[cell] === SHADE ? SHADE : DOT);

/** @type {(layout: Layout, number: number | null | undefined) => Cells} */
export const cellsOf = ({ regions }, number) =>
  [...regions.keys()].filter((cell) => regions[cell] === number);

/**
 * A cell's neighbours by side. At the edge, that side is the cell itself.
 * @type {(size: Size, cell: number) => Record<Side, number>}
 */
export function sidesOf({ width, height }, cell) {
  return {
    up: cell >= width ? cell - width : cell,
    left: cell % width > 0 ? cell - 1 : cell,
    right: cell % width < width - 1 ? cell + 1 : cell,
    down: cell < width * (height - 1) ? cell + width : cell,
  };
}

/** @type {(puzzle: Size, cell: number) => Cells} */
export function neighbours(puzzle, cell) {
  return Object.values(sidesOf(puzzle, cell)).filter((other) => other !== cell);
}

/**
 * The groups of shaded cells that are joined through their sides.
 * @type {(puzzle: Size, marks: string | string[]) => Cells[]}
 */
export function shadedGroups(puzzle, marks) {
  const seen = new Set();
  const groups = [];
  for (let start = 0; start < marks.length; start++) {
    if (marks[start] !== SHADE || seen.has(start)) continue;
    const group = [start];
    seen.add(start);
    for (const cell of group) {
      for (const other of neighbours(puzzle, cell)) {
        if (marks[other] === SHADE && !seen.has(other)) {
          seen.add(other);
          group.push(other);
        }
      }
    }
    groups.push(group);
  }
  return groups;
}

/**
 * Every way in which the board is broken, judged by the rules alone.
 * @type {(puzzle: Layout, marks: string) => Fault[]}
 */
export function faultsOf(puzzle, marks) {
  const regions = /** @type {Cells[]} */ ([]);
  puzzle.regions.forEach((region, cell) => {
    if (region === null || region < 0) return;
    regions[region] ??= [];
    regions[region].push(cell);
  });
  const shaded = regions.map((cells) => cells.filter((cell) => marks[cell] === SHADE));
  const groups = shadedGroups(puzzle, marks);
  /** @param {number} cell */
  const isDot = (cell) => marks[cell] === DOT;
  const found = {
    "too-many": shaded.filter((cells) => cells.length > 2),
    "too-few": regions.filter((cells) => cells.length - cells.filter(isDot).length < 2),
    "too-long": groups.filter((cells) => cells.length > 2),
    alone: groups.filter(([cell]) => neighbours(puzzle, cell).every(isDot)),
  };
  return Object.entries(found).flatMap(([kind, all]) => all.map((cells) => ({ kind, cells })));
}

/**
 * The shaded cells that have no partner, once the board has two shaded cells for each region.
 * @type {(puzzle: Puzzle, marks: string) => Cells}
 */
export function loneCells(puzzle, marks) {
  const groups = shadedGroups(puzzle, marks);
  const full = groups.flat().length === 2 * new Set(puzzle.regions).size;
  return full ? groups.filter(({ length }) => length === 1).flat() : [];
}

/** @type {(puzzle: Puzzle, marks: string) => boolean} */
export function isSolved(puzzle, marks) {
  return marks.replaceAll(DOT, OPEN) === puzzle.solution;
}
