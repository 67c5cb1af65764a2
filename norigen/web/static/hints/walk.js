// Unpacks a puzzle's steps from the short form that `puzzle_data.py` writes.
import { present } from "../common/present.js";
import {
  cellsOf,
  DOT,
  faultsOf,
  neighbours,
  OPEN,
  rightMark,
  SHADE,
  shadedGroups,
} from "../common/rules.js";

/** @param {Cells} cells */
const ascending = (cells) => [...cells].sort((one, other) => one - other);
/**
 * @param {PackedArgument} value
 * @returns {value is PackedMessage}
 */
const isMessage = (value) => Array.isArray(value) && typeof value[0] === "string";
const NO_DETAILS = { near: [], ways: [], cases: [], trials: [], dropped: [] };
const BARE_BRANCH = { shade: [], empty: [], filled: [], chain: [], cases: [] };

/**
 * The board once `shade` is shaded and the other open cells of `region` have dots.
 * @type {(puzzle: Puzzle, board: string[], shade: Cells, region?: number) => string[]}
 */
const withChoice = ({ regions }, board, shade, region) =>
  board.map((mark, cell) => {
    if (shade.includes(cell)) return SHADE;
    return mark === OPEN && regions[cell] === region ? DOT : mark;
  });

/**
 * Works out the case for a shading that breaks a rule as soon as it is written on `board`.
 * @type {(puzzle: Puzzle, board: string[], shade: Cells) => Branch}
 */
function brokenAtOnce(puzzle, board, shade) {
  const marks = withChoice(puzzle, board, shade, puzzle.regions[shade[0]]);
  /** @param {number} cell */
  const around = (cell) => neighbours(puzzle, cell);
  const shaded = [...marks.keys()].filter((cell) => marks[cell] === SHADE);
  const crowded = shaded.find((cell) => around(cell).filter((n) => marks[n] === SHADE).length > 1);
  if (crowded !== undefined) {
    const group = shadedGroups(puzzle, marks).find((each) => each.includes(crowded));
    const cells = ascending(present(group));
    return { ...BARE_BRANCH, shade, fails: cells, ending: { id: "ends.joined", args: { cells } } };
  }
  const cell = [present(shaded.find((each) => around(each).every((n) => marks[n] === DOT)))];
  const cells = around(cell[0]).filter((n) => board[n] === OPEN);
  const ending = { id: cells.length ? "ends.alone" : "ends.last", args: { cell, cells } };
  return { ...BARE_BRANCH, shade, filled: cells, fails: cell, ending };
}

/**
 * The steps that solve the puzzle. Each has the `board` that it starts from.
 * @type {(puzzle: Puzzle, signatures: Signatures) => HintStep[]}
 */
export function walkOf(puzzle, signatures) {
  const marks = puzzle.regions.map(() => OPEN);
  /** @param {Cells} cells */
  const write = (cells) => {
    for (const cell of cells) marks[cell] = rightMark(puzzle, cell);
  };
  /** @type {(value: PackedArgument) => Argument} */
  const argument = (value) => {
    if (isMessage(value)) return message(value);
    const isList = value !== null && typeof value === "object" && "all" in value;
    return isList ? { all: value.all.map(message) } : value;
  };
  /** @type {(packed: PackedMessage) => Message} */
  const message = ([id, ...values]) => {
    const args = signatures[id].map((name, at) => [name, argument(values[at])]);
    return { id, args: Object.fromEntries(args) };
  };
  /** @type {(packed: PackedBranch | Cells) => Branch} */
  const branch = (packed) => {
    if (Array.isArray(packed)) return brokenAtOnce(puzzle, marks, packed);
    const { chain, cases, ending, ...rest } = { ...BARE_BRANCH, ...packed };
    return {
      ...rest,
      chain: chain.map(step),
      cases: cases.map(branch),
      ending: ending && message(ending),
    };
  };
  /** @type {(packed: PackedStep) => Step} */
  const step = ([why, shade, dot, region, details]) => {
    const { cases, trials, dropped, ...rest } = { ...NO_DETAILS, ...details };
    const branches = {
      cases: cases.map(branch),
      trials: trials.map(branch),
      dropped: dropped.map(branch),
    };
    return {
      why: why ? message(why) : undefined,
      shade,
      dot,
      region: region ?? undefined,
      ...rest,
      ...branches,
    };
  };
  return puzzle.steps.map(([given, ...packed]) => {
    write(given);
    const unpacked = step(packed);
    const writes = [...unpacked.shade, ...unpacked.dot];
    const whole = { ...unpacked, given, writes, board: marks.join("") };
    write(writes);
    return whole;
  });
}

/**
 * Fits a step of the walk to the player's `board`, which has right marks that the walk has not made
 * yet. Choices that those marks rule out are left out, or become cases that fail at once.
 * @type {(puzzle: Puzzle, step: HintStep, board: string[]) => HintStep}
 */
export function fitted(puzzle, step, board) {
  const { region, why } = step;
  /** @param {Cells} shade */
  const faults = (shade) => faultsOf(puzzle, withChoice(puzzle, board, shade, region).join(""));
  /** @param {Cells} shade */
  const isChoice = (shade) =>
    shade.every((cell) => board[cell] !== DOT) && faults(shade).every((f) => f.kind !== "too-many");
  /** @param {Cells} shade */
  const isPossible = (shade) => isChoice(shade) && !faults(shade).length;
  /** @param {Cells} shade */
  const failing = (shade) => ({ ...brokenAtOnce(puzzle, board, shade), board: board.join("") });
  // A longer argument is still told on the walk's board, with the player's marks in its own region.
  const walked = [...present(step.board)].map((mark, cell) =>
    puzzle.regions[cell] === region ? board[cell] : mark,
  );
  /** @param {Branch} branch */
  const kept = (branch) => ({ ...branch, board: walked.join("") });

  const ways = step.ways.filter(isPossible);
  const lost = step.cases.length ? step.ways.filter((w) => isChoice(w) && !isPossible(w)) : [];
  const cases = step.cases
    .filter(({ shade }) => isChoice(shade))
    .map((each) => (isPossible(each.shade) ? kept(each) : failing(each.shade)));
  return {
    ...step,
    board: board.join(""),
    why: why && step.ways.length ? { ...why, args: { ...why.args, count: ways.length } } : why,
    ways,
    cases: [...(cases.length ? cases : step.cases.map(kept)), ...lost.map(failing)],
    trials: step.trials.map(kept),
    dropped: step.dropped.filter(({ shade }) => isPossible(shade)).map(kept),
  };
}

/**
 * A step without cases, which marks the cells in `writes` as the solution has them.
 * @param {Puzzle} puzzle
 * @param {string} id
 * @param {Message["args"]} args
 * @param {Cells} given
 * @param {Cells} writes
 * @param {number} [region]
 * @returns {HintStep}
 */
export function plainStep(puzzle, id, args, given, writes, region) {
  const [shade, dot] = [SHADE, DOT].map((m) => writes.filter((c) => rightMark(puzzle, c) === m));
  return { ...NO_DETAILS, why: { id, args }, given, writes, shade, dot, region };
}

/**
 * Every simple deduction that holds in the solution, for players who leave the walk.
 * @param {Puzzle} puzzle
 */
export function localSteps(puzzle) {
  /** @type {HintStep[]} */
  const steps = [];
  /** @type {(...parts: [string, Message["args"], Cells, Cells, number?]) => void} */
  const add = (...parts) => steps.push(plainStep(puzzle, ...parts));
  /** @param {Cells} cells */
  const parted = (cells) =>
    [SHADE, DOT].map((m) => cells.filter((c) => rightMark(puzzle, c) === m));
  for (const number of new Set(puzzle.regions)) {
    const [shaded, dots] = parted(cellsOf(puzzle, number));
    const args = { region: { regions: [number] } };
    add("already-two", args, shaded, dots, number);
    if (dots.length) add("two-left", args, dots, shaded, number);
  }
  for (const at of puzzle.regions.keys()) {
    const cell = [at];
    const [touched, dots] = parted(neighbours(puzzle, at));
    if (rightMark(puzzle, at) === SHADE) {
      add("beside-pair", { cell, partner: touched }, [at, ...touched], dots);
      add("only-partner", { cell }, [at, ...dots], touched);
    } else if (!touched.length) add("no-partner.ringed", { cell }, dots, cell);
    else {
      const pairs = touched.flatMap((one, n) => touched.slice(n + 1).map((other) => [one, other]));
      for (const cells of pairs) add("no-partner.between", { cell, cells }, cells, cell);
    }
  }
  return steps;
}
