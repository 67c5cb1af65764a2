// norinori-hints.mjs as an app gets it: from a real export, in plain Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const LEVELS = [1, 2, 3, 4, 5];
const EXPORT = `import norigen, sys
puzzles = [norigen.generate("7x6", level=level, seed="hints") for level in [${LEVELS}]]
norigen.export(puzzles, sys.argv[1], kind="web")`;

const root = fileURLToPath(new URL("../../..", import.meta.url));
const python = [join(root, ".venv/bin/python")].find(existsSync) ?? "python3";
const folder = mkdtempSync(join(tmpdir(), "norigen-"));
after(() => rmSync(folder, { recursive: true }));
execFileSync(python, ["-c", EXPORT, folder], { cwd: root });
const { hint } = await import(pathToFileURL(join(folder, "norinori-hints.mjs")));
const puzzles = LEVELS.map((n) => JSON.parse(readFileSync(join(folder, `00000${n}-puzzle.json`))));

const ask = (puzzle, cells) => hint(puzzle, cells.join("").match(/.{7}/g).join("/"));
const place = (cell) => [Math.floor(cell / 7), cell % 7];
const blank = () => Array(42).fill(".");

for (const puzzle of puzzles) {
  const right = [...puzzle.solution.replaceAll(".", "+")];

  test(`following the hints solves level ${puzzle.level}`, () => {
    const cells = blank();
    for (let presses = 0; presses < cells.length; presses++) {
      const { status, text, shade, dot } = ask(puzzle, cells);
      if (status === "solved") break;
      assert.equal(status, "step");
      assert.doesNotMatch(text, /^$|undefined|[{}]/);
      for (const [row, column] of shade) cells[row * 7 + column] = "#";
      for (const [row, column] of dot) cells[row * 7 + column] = "+";
      assert.ok(cells.every((mark, cell) => mark === "." || mark === right[cell]));
    }
    assert.equal(cells.join("").replaceAll("+", "."), puzzle.solution);
    assert.equal(ask(puzzle, cells).status, "solved");
  });

  test(`any wrong mark is named at level ${puzzle.level}`, () => {
    right.forEach((mark, cell) => {
      const { status, wrong } = ask(puzzle, blank().with(cell, mark === "#" ? "+" : "#"));
      assert.deepEqual({ status, wrong }, { status: "wrong", wrong: [place(cell)] });
    });
  });

  test(`the last cell takes one press at level ${puzzle.level}, with dots or without`, () => {
    for (const cell of [...right.keys()].filter((at) => right[at] === "#")) {
      for (const board of [right, [...puzzle.solution]]) {
        assert.deepEqual(ask(puzzle, board.with(cell, ".")).shade, [place(cell)]);
      }
    }
  });
}

test("bad arguments are explained", () => {
  const [puzzle] = puzzles;
  assert.throws(() => hint(puzzle, blank()), /must be text/);
  assert.throws(() => hint(puzzle, "......."), /need 6 rows .* not 1/);
  assert.throws(() => hint(puzzle, "......./../././/"), /row 2 of marks needs 7 cells, not 2/);
  assert.throws(() => ask(puzzle, blank().with(3, "x")), /marks hold "x"/);
  assert.throws(() => ask({}, blank()), /puzzle must be a parsed/);
});
