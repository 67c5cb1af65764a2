// A puzzle's steps in full, from the short form that `puzzle_data.py` describes.
import { cellsOf, DOT, neighbours, OPEN, rightMark, SHADE, shadedGroups } from "../common/rules.js";

const ascending = (cells) => [...cells].sort((one, other) => one - other);
const NO_DETAILS = { near: [], ways: [], cases: [], trials: [], dropped: [] };
const BARE_BRANCH = { shade: [], empty: [], filled: [], chain: [], cases: [] };

/** A choice that breaks a rule as soon as it is written on `board`, as a whole case. */
function brokenAtOnce(puzzle, board, shade) {
  const home = puzzle.regions[shade[0]];
  const marks = [...board].map((mark, cell) => {
    if (mark !== OPEN || puzzle.regions[cell] !== home) return mark;
    return shade.includes(cell) ? SHADE : DOT;
  });
  const around = (cell) => neighbours(puzzle, cell);
  const shaded = [...marks.keys()].filter((cell) => marks[cell] === SHADE);
  const crowded = shaded.find((cell) => around(cell).filter((n) => marks[n] === SHADE).length > 1);
  if (crowded !== undefined) {
    const cells = ascending(shadedGroups(puzzle, marks).find((group) => group.includes(crowded)));
    return { ...BARE_BRANCH, shade, fails: cells, ending: { id: "ends.joined", args: { cells } } };
  }
  const cell = [shaded.find((each) => around(each).every((n) => marks[n] === DOT))];
  const cells = around(cell[0]).filter((n) => board[n] === OPEN);
  const ending = { id: cells.length ? "ends.alone" : "ends.last", args: { cell, cells } };
  return { ...BARE_BRANCH, shade, filled: cells, fails: cell, ending };
}

/**
 * The simplest walk. Each step has the `board` that it is taken from.
 * @param {import("../common/rules.js").Puzzle} puzzle
 * @param {Record<string, string[]>} signatures the names of each phrase's arguments
 */
export function walkOf(puzzle, signatures) {
  const marks = puzzle.regions.map(() => OPEN);
  const write = (cells) => {
    for (const cell of cells) marks[cell] = rightMark(puzzle, cell);
  };
  const argument = (value) => {
    if (value?.all) return { all: value.all.map(argument) };
    if (!Array.isArray(value) || typeof value[0] !== "string") return value;
    const [id, ...values] = value;
    const args = signatures[id].map((name, at) => [name, argument(values[at])]);
    return { id, args: Object.fromEntries(args) };
  };
  const branch = (packed) => {
    if (Array.isArray(packed)) return brokenAtOnce(puzzle, marks, packed);
    const { chain, cases, ending, ...rest } = { ...BARE_BRANCH, ...packed };
    return { ...rest, chain: chain.map(step), cases: cases.map(branch), ending: argument(ending) };
  };
  const step = (/** @type {any[]} */ [why, shade, dot, region, details]) => {
    const { cases, trials, dropped, ...rest } = { ...NO_DETAILS, ...details };
    const branches = {
      cases: cases.map(branch),
      trials: trials.map(branch),
      dropped: dropped.map(branch),
    };
    return { why: argument(why), shade, dot, region: region ?? undefined, ...rest, ...branches };
  };
  return puzzle.steps.map(([given, ...packed]) => {
    write(given);
    const whole = { ...step(packed), given, board: marks.join("") };
    whole.writes = [...whole.shade, ...whole.dot];
    write(whole.writes);
    return whole;
  });
}

/** A step with no cases that writes some cells as the solution has them. */
export function plainStep(puzzle, id, args, given, writes, region) {
  const [shade, dot] = [SHADE, DOT].map((m) => writes.filter((c) => rightMark(puzzle, c) === m));
  return { ...NO_DETAILS, why: { id, args }, given, writes, shade, dot, region };
}

/** Every plain step that holds in the solution, for players who leave the walk. */
export function localSteps(puzzle) {
  const steps = [];
  const add = (...parts) => steps.push(plainStep(puzzle, ...parts));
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
