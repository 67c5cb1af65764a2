import { cellName, DOT, SHADE } from "./rules.js";

export const rightMark = (puzzle, cell) => (puzzle.solution[cell] === SHADE ? SHADE : DOT);

function listed(puzzle, cells) {
  const names = cells.map((cell) => cellName(puzzle, cell));
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
}

/** The plain steps that the page carries beside the walk, in the same form as the walk's. */
function localSteps(puzzle) {
  return Object.entries(puzzle.local ?? {}).flatMap(([words, rows]) =>
    rows.map(([cell, given, writes]) => {
      const named = { cell: [cell], others: given.filter((other) => other !== cell) };
      const reason = words.replace(/\{(\w+)\}/g, (_, name) => listed(puzzle, named[name]));
      return { given, writes, reason };
    }),
  );
}

/** Whether a cell is shaded that the walk has not come to, as it waits at an unfinished step. */
function isAhead(puzzle, known) {
  const at = puzzle.steps.findIndex(({ writes }) => !writes.every(known));
  const reached = new Set(puzzle.steps.slice(0, at + 1).flatMap(({ writes }) => writes));
  return [...puzzle.solution].some((m, cell) => m === SHADE && known(cell) && !reached.has(cell));
}

/** The first of the fewest steps that lead to a new shaded cell. */
function towardsShading(puzzle, known) {
  const routes = new Map(); // for an open cell, the steps that write it, in order
  const reached = (cell) => known(cell) || routes.has(cell);
  const shades = (cell) => !known(cell) && rightMark(puzzle, cell) === SHADE;
  let steps = [...localSteps(puzzle), ...puzzle.steps];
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
 */
export function nextHint(puzzle, marks) {
  const known = (cell) => marks[cell] === rightMark(puzzle, cell);
  const step =
    (isAhead(puzzle, known) && towardsShading(puzzle, known)) ||
    puzzle.steps.find(({ given, writes }) => given.every(known) && !writes.every(known));
  if (!step) return null;
  const cells = step.writes.filter((cell) => !known(cell));
  const orders = Object.entries({ shade: SHADE, dot: DOT }).flatMap(([verb, mark]) => {
    const these = cells.filter((cell) => rightMark(puzzle, cell) === mark);
    return these.length ? `${verb} ${listed(puzzle, these)}` : [];
  });
  return { cells, text: `${step.reason}, so ${orders.join(", and ")}.`, chain: step.chain ?? [] };
}
