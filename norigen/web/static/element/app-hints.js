// The entry of norinori-hints.mjs: the player's hints, for a program with a board of its own.

import { DOT, OPEN, rightMark, SHADE } from "../common/rules.js";
import { sayer } from "../common/words.js";
import { advise } from "../hints/advice.js";
import { message, Teller } from "../hints/telling.js";
import { isExportedPuzzle } from "./exported.js";

/**
 * Check an app's marks, which are rows joined by "/", and return them without the slashes.
 * @type {(size: Size, marks: unknown) => string}
 */
function readMarks({ width, height }, marks) {
  if (typeof marks !== "string") throw new TypeError('marks must be text: rows joined by "/"');
  const rows = marks.trim().split("/");
  const stray = [...rows.join("")].find((mark) => ![OPEN, SHADE, DOT].includes(mark));
  if (stray) {
    const known = `"${SHADE}" is shaded, "${DOT}" a dot and "${OPEN}" open`;
    throw new RangeError(`marks hold ${JSON.stringify(stray)}, but ${known}`);
  }
  if (rows.length !== height) {
    throw new RangeError(`marks need ${height} rows joined by "/", not ${rows.length}`);
  }
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) {
    throw new RangeError(`row ${odd + 1} of marks needs ${width} cells, not ${rows[odd].length}`);
  }
  return rows.join("");
}

/**
 * Returns the module's `hint` function.
 * @param {Phrases} phrases
 */
export function start({ words, signatures }) {
  const say = sayer(words);

  /**
   * The next step; or, with one cell left to shade, all the steps that lead to it.
   * @type {(puzzle: Puzzle, marks: string) => Hint}
   */
  function adviceFor(puzzle, marks) {
    const advice = advise(puzzle, marks, say, signatures);
    const { status, text, shade, dot } = advice;
    const left = [...puzzle.solution].filter((mark, at) => mark === SHADE && marks[at] !== SHADE);
    if (status !== "step" || shade.length || left.length !== 1) return advice;
    const dotted = [...marks].map((mark, cell) => (dot.includes(cell) ? DOT : mark));
    const rest = adviceFor(puzzle, dotted.join(""));
    return { ...rest, text: `${text} ${rest.text}`, dot: [...dot, ...rest.dot] };
  }

  /**
   * An app's player cannot press Check, so every mark against the solution is named at once.
   * @type {(puzzle: Puzzle, marks: string) => Hint | undefined}
   */
  function mistakesIn(puzzle, marks) {
    const wrong = [...marks].flatMap((mark, cell) =>
      [OPEN, rightMark(puzzle, cell)].includes(mark) ? [] : [cell],
    );
    if (!wrong.length) return undefined;
    const words = Object.entries({ [SHADE]: "hint.wrong-shaded", [DOT]: "hint.wrong-dot" })
      .map(([mark, id]) => ({ id, cells: wrong.filter((cell) => marks[cell] === mark) }))
      .filter(({ cells }) => cells.length)
      .map(({ id, cells }) => message(id, { cells }));
    const text = new Teller(puzzle, say).frame(words).heard;
    return { status: "wrong", text, shade: [], dot: [], wrong };
  }

  return function hint(/** @type {unknown} */ puzzle, /** @type {unknown} */ marks) {
    if (!isExportedPuzzle(puzzle)) {
      throw new TypeError("puzzle must be a parsed NAME-puzzle.json from `export --as web`");
    }
    const board = readMarks(puzzle, marks);
    const { status, text, shade, dot, wrong } =
      mistakesIn(puzzle, board) ?? adviceFor(puzzle, board);
    const { width } = puzzle;
    /** @param {Cells} cells */
    const placed = (cells) => cells.map((cell) => [Math.floor(cell / width), cell % width]);
    return { status, text, shade: placed(shade), dot: placed(dot), wrong: placed(wrong) };
  };
}
