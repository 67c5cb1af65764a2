// What a hint says about a board: that a mark is wrong, which step is next, or that it is solved.
import { present } from "../common/present.js";
import { DOT, faultsOf, isSolved, OPEN, rightMark, SHADE, sidesOf } from "../common/rules.js";
import { message, Teller } from "./telling.js";
import { fitted, localSteps, plainStep, walkOf } from "./walk.js";

/**
 * Whether the player has shaded a cell that comes after the walk's first unfinished step.
 * @type {(puzzle: Puzzle, walk: HintStep[], known: (cell: number) => boolean) => boolean}
 */
function isAhead(puzzle, walk, known) {
  const at = walk.findIndex(({ writes }) => !writes.every(known));
  const reached = new Set(walk.slice(0, at + 1).flatMap(({ writes }) => writes));
  return [...puzzle.solution].some((m, cell) => m === SHADE && known(cell) && !reached.has(cell));
}

/**
 * The first step of the shortest route to a new shaded cell.
 * @type {(puzzle: Puzzle, walk: HintStep[], known: (cell: number) => boolean) => HintStep | null}
 */
function towardsShading(puzzle, walk, known) {
  /** @type {Map<number, HintStep[]>} */
  const routes = new Map(); // for each open cell, the steps that lead to it, in order
  /** @param {number} cell */
  const reached = (cell) => known(cell) || routes.has(cell);
  /** @param {number} cell */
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
      const { writes } = route[route.length - 1];
      if (writes.some(shades)) return route[0];
      for (const cell of writes) if (!reached(cell)) routes.set(cell, route);
    }
  }
}

/**
 * The walk's next step; or, for a player who has shaded ahead of it, a step towards the nearest
 * shading. A wrong mark counts as no mark.
 * @type {(puzzle: Puzzle, walk: HintStep[], marks: string) => HintStep | undefined}
 */
function nextStep(puzzle, walk, marks) {
  /** @param {number} cell */
  const known = (cell) => marks[cell] === rightMark(puzzle, cell);
  /** @param {HintStep} step */
  const isReady = ({ given, writes }) => given.every(known) && !writes.every(known);
  const step =
    (isAhead(puzzle, walk, known) && towardsShading(puzzle, walk, known)) || walk.find(isReady);
  if (!step?.board || [...step.board].every((m, cell) => m !== OPEN || !known(cell))) return step;

  // The step's reason was written for a board with fewer marks. The player's other marks may settle
  // one of its cells, or one of the alternatives that it names, by a simpler rule.
  const alternatives = Object.values(step.why?.args ?? {}).flatMap((arg) => Object(arg).any ?? []);
  const open = [...step.writes, ...alternatives].filter((cell) => !known(cell));
  const simpler = localSteps(puzzle).find(
    (each) => isReady(each) && each.writes.some((cell) => open.includes(cell)),
  );
  const board = [...marks].map((mark, cell) => (known(cell) ? mark : OPEN));
  return simpler ?? fitted(puzzle, step, board);
}

const walks = new WeakMap();

/**
 * The step to take next, if any technique applies.
 * @type {(puzzle: Puzzle, marks: string, signatures: Signatures) => HintStep | undefined}
 */
export function stepFor(puzzle, marks, signatures) {
  if (!walks.has(puzzle)) walks.set(puzzle, walkOf(puzzle, signatures));
  return nextStep(puzzle, walks.get(puzzle), marks);
}

/**
 * Describes the first fault. If it is about a region, that region is drawn grey.
 * @type {(puzzle: Puzzle, faults: Fault[]) => Remark}
 */
export function faultNote({ regions }, [{ kind, cells }]) {
  const grey = kind === "too-many" || kind === "too-few" ? regions[cells[0]] : undefined;
  const region = { regions: grey === undefined ? [] : [grey] };
  const id = `${grey === undefined ? "fault" : "coach.region"}.${kind}`;
  return { words: [message(id, { cell: cells.slice(0, 1), region })], grey, broken: cells };
}

/**
 * A wrong mark that helps to cause the first fault. Right marks alone never break a rule.
 * @type {(puzzle: Puzzle, marks: string | string[], faults: Fault[]) => number}
 */
function culprit(puzzle, marks, [{ kind, cells }]) {
  const suspects =
    kind === "alone" ? [...cells, ...Object.values(sidesOf(puzzle, cells[0]))] : cells;
  return present(suspects.find((cell) => ![OPEN, rightMark(puzzle, cell)].includes(marks[cell])));
}

/**
 * Where no technique applies, a step that takes one cell from the solution.
 * @type {(puzzle: Puzzle, marks: string) => HintStep}
 */
function peek(puzzle, marks) {
  const cell = [...marks].findIndex((mark, at) => mark !== rightMark(puzzle, at));
  return plainStep(puzzle, "coach.peek", {}, [], [cell]);
}

/**
 * The hint for a board. A wrong mark is named only if it breaks a rule, now or after the next step.
 * @type {(puzzle: Puzzle, marks: string, say: Say, signatures: Signatures) => Advice}
 */
export function advise(puzzle, marks, say, signatures) {
  /** @param {Message[]} words */
  const heard = (words) => new Teller(puzzle, say).frame(words).heard;
  /** @type {(board: string | string[], faults: Fault[], note: Remark) => BlockedAdvice} */
  const blocked = (board, faults, note) => {
    const wrong = [culprit(puzzle, board, faults)];
    const text = heard([...note.words, message("coach.wrong-mark", { cell: wrong })]);
    return { status: "wrong", text, shade: [], dot: [], wrong, note };
  };
  if (isSolved(puzzle, marks)) {
    return { status: "solved", text: say("hint.solved"), shade: [], dot: [], wrong: [] };
  }
  const faults = faultsOf(puzzle, marks);
  if (faults.length) return blocked(marks, faults, faultNote(puzzle, faults));

  const found = stepFor(puzzle, marks, signatures);
  const step = found ?? peek(puzzle, marks);
  const written = step.writes.filter((cell) => marks[cell] !== rightMark(puzzle, cell));
  const after = [...marks].map((m, cell) => (written.includes(cell) ? rightMark(puzzle, cell) : m));
  const clashes = faultsOf(puzzle, after.join(""));
  if (clashes.length) return blocked(after, clashes, { words: [message("coach.in-the-way")] });

  const [shade, dot] = [SHADE, DOT].map((mark) => written.filter((cell) => after[cell] === mark));
  const wrong = written.filter((cell) => marks[cell] !== OPEN);
  const remarks = wrong.length ? [message("coach.replaced", { cells: wrong })] : [];
  const frames = new Teller(puzzle, say, step.region).frames(step, { shade, dot }, remarks);
  const note = { step, grey: step.region, written, hinted: written, frames };
  return { status: "step", text: frames[0].heard, shade, dot, wrong, note, peeks: !found };
}
