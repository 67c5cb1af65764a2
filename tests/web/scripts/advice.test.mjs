import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { faultsOf } from "../../../norigen/web/static/common/rules.js";
import { sayer } from "../../../norigen/web/static/common/words.js";
import { advise } from "../../../norigen/web/static/hints/advice.js";

const printed = execFileSync(".venv/bin/python", ["-m", "tests.web.scripts.samples"], {
  cwd: new URL("../../..", import.meta.url),
  encoding: "utf8",
});
const { easy, wide, beyond, mixed, deep, cased, judged, words, signatures } = JSON.parse(printed);
const hint = (puzzle, marks) => advise(puzzle, marks, sayer(words), signatures);
const blank = (puzzle) => ".".repeat(puzzle.solution.length);
const put = (marks, cell, mark) => marks.slice(0, cell) + mark + marks.slice(cell + 1);

/** Do as each hint says until the puzzle is solved, and give the hints. */
function follow(puzzle, start) {
  const given = [];
  let marks = start;
  for (let next = hint(puzzle, marks); next.status !== "solved"; next = hint(puzzle, marks)) {
    assert.ok(given.push(next) < 3 * marks.length, `stuck from ${start}`);
    assert.doesNotMatch(next.text, /[{}]|undefined/);
    for (const cell of next.wrong) marks = put(marks, cell, ".");
    for (const cell of next.shade) marks = put(marks, cell, "#");
    for (const cell of next.dot) marks = put(marks, cell, "+");
    if (next.status === "step") assert.deepEqual(faultsOf(puzzle, marks), []);
  }
  assert.equal(marks.replaceAll("+", "."), puzzle.solution);
  return given;
}

test("a step names its cells by their coordinates", () => {
  const { status, text, shade } = hint(easy, blank(easy));
  assert.deepEqual([status, shade], ["step", [3, 4]]);
  assert.equal(text, "The region at r1c4 has only two cells. So shade r1c4 and r1c5.");
});

test("a step is still offered beside a wrong mark", () => {
  assert.deepEqual(hint(easy, put(blank(easy), 5, "#")).shade, [3, 4]);
});

test("a wrong mark in the way is named", () => {
  const { status, text, wrong } = hint(easy, put(blank(easy), 2, "#"));
  assert.deepEqual([status, wrong], ["wrong", [2]]);
  assert.match(text, /in the way.* r1c3 is wrong/);
});

test("a step says when it overwrites a wrong mark", () => {
  const { text, wrong } = hint(wide, ".+##+.#++....#.#....");
  assert.deepEqual(wrong, [15]);
  assert.match(text, /This replaces what was wrong on r4c1\.$/);
});

test("the last cell comes within four hints", () => {
  for (const puzzle of mixed) {
    for (const { index } of puzzle.solution.matchAll(/#/g)) {
      const given = follow(puzzle, put(puzzle.solution, index, "."));
      assert.ok(given.length <= 4);
      assert.deepEqual(given.at(-1).shade, [index]);
    }
  }
});

test("hints finish from every single wrong mark, and name it once", () => {
  for (const puzzle of deep) {
    for (const [cell, right] of [...puzzle.solution].entries()) {
      const given = follow(puzzle, put(blank(puzzle), cell, right === "#" ? "+" : "#"));
      assert.deepEqual(
        given.flatMap(({ wrong }) => wrong),
        [cell],
      );
    }
  }
});

test("with right cells shaded ahead, every choice that is drawn as possible keeps the rules", () => {
  let seed = 1;
  const chance = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  let drawn = 0;
  for (const puzzle of [cased, mixed[3], ...deep]) {
    for (let round = 0; round < 5; round++) {
      let marks = puzzle.solution.replaceAll("#", () => (chance() < 0.15 ? "#" : "."));
      for (const { note, shade, dot, text } of follow(puzzle, marks)) {
        for (const { role, ghosts, heard } of note.frames) {
          assert.doesNotMatch(heard, /[{}]|undefined| \./);
          if (role !== "way") continue;
          const way = ghosts.map(({ cell }) => cell);
          const chosen = way.reduce((board, cell) => put(board, cell, "#"), marks);
          const allOpen = way.every((cell) => marks[cell] === ".");
          assert.ok(allOpen && !faultsOf(puzzle, chosen).length, `${heard} on ${marks}`);
          drawn++;
        }
        const [, counted] = text.match(/That leaves (\d+) way/) ?? [];
        const ways = note.frames.filter(({ role }) => role === "way");
        if (counted) {
          assert.equal(ways.length, Number(counted));
          assert.ok(
            ways.some((way) => way.ghosts.every(({ cell }) => puzzle.solution[cell] === "#")),
          );
        }
        for (const cell of shade) marks = put(marks, cell, "#");
        for (const cell of dot) marks = put(marks, cell, "+");
      }
    }
  }
  assert.ok(drawn > 40, `only ${drawn} choices were drawn`);
});

test("where the ladder stalls, a cell is taken from the solution", () => {
  assert.match(follow(beyond, blank(beyond)).find(({ peeks }) => peeks).text, /from the solution/);
});

test("the broken cells are those that Python finds", () => {
  const kinds = new Set();
  for (const { marks, broken } of judged) {
    const faults = faultsOf(mixed[0], marks);
    assert.deepEqual(new Set(faults.flatMap(({ cells }) => cells)), new Set(broken));
    for (const { kind } of faults) kinds.add(kind);
  }
  assert.equal(kinds.size, 4);
});
