import { cellName, DOT, SHADE } from "./rules.js";

export const rightMark = (puzzle, cell) => (puzzle.solution[cell] === SHADE ? SHADE : DOT);

function listed(names) {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
}

/**
 * The simplest step whose premises are on the board and that writes something new.
 * A wrong mark counts as no mark.
 */
export function nextHint(puzzle, marks) {
  const known = (cell) => marks[cell] === rightMark(puzzle, cell);
  const step = puzzle.steps.find(({ given, writes }) => given.every(known) && !writes.every(known));
  if (!step) return null;
  const cells = step.writes.filter((cell) => !known(cell));
  const orders = Object.entries({ shade: SHADE, dot: DOT }).flatMap(([verb, mark]) => {
    const these = cells.filter((cell) => rightMark(puzzle, cell) === mark);
    return these.length ? `${verb} ${listed(these.map((cell) => cellName(puzzle, cell)))}` : [];
  });
  return { cells, text: `${step.reason}, so ${orders.join(", and ")}.`, chain: step.chain ?? [] };
}
