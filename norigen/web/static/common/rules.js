/**
 * What a board needs to draw a grid, finished or not. Cells are numbered in reading order.
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {(number | null)[]} regions each cell's; a free cell has null or -1
 * @property {number[]} [tint] cells that are lightly coloured
 * @property {number[]} [deep] those of them that are a tone deeper
 * @property {string} [key] under which progress is saved
 */

/**
 * A puzzle as `puzzle_data.py` writes it.
 * @typedef {Layout & {key: string, label: string, grade: string, level: number | null,
 *   set?: string, solution: string, steps: any[][]}} Puzzle
 */

/** @typedef {{kind: string, cells: number[]}} Fault */

// Marks are one character a cell, in reading order.
export const OPEN = ".";
export const SHADE = "#";
export const DOT = "+";

/** @type {(puzzle: Puzzle, cell: number) => string} */
export const rightMark = (puzzle, cell) => (puzzle.solution[cell] === SHADE ? SHADE : DOT);

/** @type {(puzzle: Layout, number: number) => number[]} */
export const cellsOf = ({ regions }, number) =>
  [...regions.keys()].filter((cell) => regions[cell] === number);

/**
 * A cell's neighbours by side. At the edge, that side is the cell itself.
 * @param {Layout} puzzle
 * @param {number} cell
 */
export function sidesOf({ width, height }, cell) {
  return {
    up: cell >= width ? cell - width : cell,
    left: cell % width > 0 ? cell - 1 : cell,
    right: cell % width < width - 1 ? cell + 1 : cell,
    down: cell < width * (height - 1) ? cell + width : cell,
  };
}

export function neighbours(puzzle, cell) {
  return Object.values(sidesOf(puzzle, cell)).filter((other) => other !== cell);
}

/**
 * The groups of shaded cells that are joined through their sides.
 * @param {Layout} puzzle
 * @param {string | string[]} marks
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
 * @param {Layout} puzzle
 * @param {string} marks
 * @returns {Fault[]}
 */
export function faultsOf(puzzle, marks) {
  const regions = [];
  puzzle.regions.forEach((region, cell) => {
    if ((region ?? -1) < 0) return;
    regions[region] ??= [];
    regions[region].push(cell);
  });
  const shaded = regions.map((cells) => cells.filter((cell) => marks[cell] === SHADE));
  const groups = shadedGroups(puzzle, marks);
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
 * Once every region has its two, the shaded cells that have no partner.
 * @param {Puzzle} puzzle
 * @param {string} marks
 */
export function loneCells(puzzle, marks) {
  const groups = shadedGroups(puzzle, marks);
  const full = groups.flat().length === 2 * new Set(puzzle.regions).size;
  return full ? groups.filter(({ length }) => length === 1).flat() : [];
}

/**
 * @param {Puzzle} puzzle
 * @param {string} marks
 */
export function isSolved(puzzle, marks) {
  return marks.replaceAll(DOT, OPEN) === puzzle.solution;
}
