import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../../../norigen/web/static/player/game.js";

const PUZZLE = { key: "k", width: 2, height: 2, regions: [0, 0, 0, 0], solution: "##.." };
const state = ({ marks, mistakes, hints }) => [marks, mistakes, hints];
const reloaded = (game) => new Game(PUZZLE, game.store);

/** A game with one mistake and three hints, and a move for each of `cells`. */
function played(...cells) {
  const kept = new Map();
  const save = (name, fields) => kept.set(name, structuredClone(fields));
  const game = new Game(PUZZLE, {
    save,
    saveProgress: save,
    load: (name) => kept.get(name) ?? {},
    loadProgress: (key) => kept.get(key) ?? { marks: "", mistakes: 0, hints: 3 },
  });
  game.countMistake(["alone 3"]);
  for (const cell of cells) {
    game.write(cell, "#");
    game.commit();
  }
  return game;
}

test("a replay starts with no mistakes and no hints", () => {
  const game = played(0, 1);
  game.reset();
  assert.deepEqual(state(reloaded(game)), ["....", 0, 0]);
});

test("it is a replay even if the last move was taken back first", () => {
  const first = played(0, 1);
  first.undo();
  const game = reloaded(first);
  game.reset();
  assert.deepEqual(state(game), ["....", 0, 0]);
});

test("taking a replay back brings back the counts of the solve", () => {
  const first = played(0, 1);
  first.reset();
  const game = reloaded(first);
  game.undo();
  assert.deepEqual(state(game), ["##..", 1, 3]);
  game.redo();
  assert.deepEqual(state(game), ["....", 0, 0]);
});

test("clearing an unfinished board keeps the counts", () => {
  const game = played(0);
  game.reset();
  assert.deepEqual(state(game), ["....", 1, 3]);
});

test("a fault counts once until it changes", () => {
  const game = reloaded(played(0));
  game.countMistake(["alone 3"]);
  assert.equal(game.mistakes, 1);
  game.countMistake(["alone 2"]);
  assert.equal(game.mistakes, 2);
});
