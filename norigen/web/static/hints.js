import { rightMark, SHADE } from "./rules.js";
import { localSteps } from "./walk.js";

/** Whether a cell is shaded that the walk has not come to, as it waits at an unfinished step. */
function isAhead(puzzle, walk, known) {
  const at = walk.findIndex(({ writes }) => !writes.every(known));
  const reached = new Set(walk.slice(0, at + 1).flatMap(({ writes }) => writes));
  return [...puzzle.solution].some((m, cell) => m === SHADE && known(cell) && !reached.has(cell));
}

/** The first of the fewest steps that lead to a new shaded cell. */
function towardsShading(puzzle, walk, known) {
  const routes = new Map(); // for an open cell, the steps that write it, in order
  const reached = (cell) => known(cell) || routes.has(cell);
  const shades = (cell) => !known(cell) && rightMark(puzzle, cell) === SHADE;
  let steps = [...localSteps(puzzle), ...walk];
  for (;;) {
    steps = steps.filter(({ writes }) => !writes.every(reached));
    const ready = steps
      .filter(({ given }) => given.every(reached))
      .map((step) => [...new Set(step.given.flatMap((cell) => routes.get(cell) ?? [])), step]);
    if (!ready.length) return null;
    const fewest = Math.min(...ready.map((route) => route.length));
    for (const route of ready.filter(({ length }) => length === fewest)) {
      const { writes } = route.at(-1);
      if (writes.some(shades)) return route[0];
      for (const cell of writes) if (!reached(cell)) routes.set(cell, route);
    }
  }
}

/**
 * The walk's next step; or, for a player who has shaded ahead of it, a step towards the nearest
 * shading. A wrong mark counts as no mark.
 * @param {import("./rules.js").Puzzle} puzzle
 * @param {ReturnType<typeof import("./walk.js").walkOf>} walk
 * @param {string} marks
 */
export function nextStep(puzzle, walk, marks) {
  const known = (cell) => marks[cell] === rightMark(puzzle, cell);
  return (
    (isAhead(puzzle, walk, known) && towardsShading(puzzle, walk, known)) ||
    walk.find(({ given, writes }) => given.every(known) && !writes.every(known))
  );
}
