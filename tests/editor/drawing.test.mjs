import assert from "node:assert/strict";
import { test } from "node:test";
import {
  blank,
  drawnCells,
  erase,
  fill,
  freed,
  lock,
  paint,
  repaired,
  resize,
  rule,
  sketchText,
  tidy,
} from "../../norigen/editor/static/drawing.js";
import { edgesAlong, pointsBetween } from "../../norigen/editor/static/strokes.js";
import { Timeline } from "../../norigen/editor/static/timeline.js";

const rows = (drawing) => sketchText(drawing).trim().replaceAll(" ", "").replaceAll("\n", " ");
function drawn(text) {
  const lines = text.split(" ");
  const regions = [...lines.join("")].map((label) => (label === "." ? null : label));
  return tidy({ width: lines[0].length, height: lines.length, regions });
}
/** A line through corners, each typed as its x and y. */
function line(drawing, corners, mirror) {
  const points = corners.split(" ").map((corner) => [...corner].map(Number));
  return rule(drawing, edgesAlong(drawing, points), mirror);
}

test("a stroke from a free cell starts a region, and one from a region extends it", () => {
  assert.equal(rows(paint(drawn("11. ..."), [2, 5])), "112 ..2");
  assert.equal(rows(paint(drawn("11. ..."), [1, 2, 5])), "111 ..1");
  assert.equal(rows(paint(drawn("111 111"), [2, 5], "", true)), "112 112");
});

test("a region that is cut in two becomes two", () => {
  assert.equal(rows(erase(drawn("111 ..."), [1])), "1.2 ...");
  assert.equal(rows(paint(drawn("111 ..."), [4, 1])), "123 .2.");
});

test("strokes are mirrored, and one that meets its image makes one region", () => {
  assert.equal(rows(paint(blank(4, 2), [0, 1], "across")), "1122 ....");
  assert.equal(rows(paint(blank(4, 2), [0, 1], "down")), "11.. 22..");
  assert.equal(rows(paint(blank(4, 2), [0, 1], "turn")), "11.. ..22");
  assert.equal(rows(paint(blank(3, 2), [0, 1], "across")), "111 ...");
  assert.equal(rows(paint(drawn("1..2 ...."), [0, 4], "across")), "1..2 1..2");
  assert.equal(rows(erase(drawn("1122 1122"), [0], "turn")), ".122 112.");
});

test("a line waits until it closes a region, and the largest part stays free", () => {
  const begun = line(blank(3, 2), "10 11");
  assert.deepEqual([rows(begun), begun.walls], ["... ...", [[0, 1]]]);
  const closed = line(begun, "11 12");
  assert.deepEqual([rows(closed), closed.walls], ["1.. 1..", []]);
  assert.equal(rows(fill(closed, 2)), "122 122");
  assert.equal(rows(line(blank(5, 2), "10 11 12", "across")), "1...2 1...2");
});

test("a line splits a region, and one along a border rubs it out", () => {
  assert.equal(rows(line(drawn("111 111"), "01 11 21 31")), "111 222");
  assert.equal(rows(line(drawn("122 122"), "10 11 12")), "111 111");
  assert.equal(rows(line(drawn("122 122"), "00 10 20")), "122 122");
});

test("no tool changes a locked region", () => {
  const locked = lock(drawn("11. 22."), [0]);
  assert.deepEqual(locked.locked, [0, 1]);
  assert.equal(rows(paint(locked, [2, 1])), "112 33.");
  assert.equal(rows(paint(locked, [1, 2])), "11. 22.");
  assert.equal(rows(line(locked, "01 11 21")), "11. 22.");
  assert.equal(rows(freed(locked)), "11. ...");
  assert.deepEqual(lock(locked, [1]).locked, []);
});

test("resizing keeps regions and locks in their places", () => {
  const wider = resize(lock(drawn("11 22"), [2]), 3, 3);
  assert.deepEqual([rows(wider), wider.locked], ["11. 22. ...", [3, 4]]);
  assert.equal(rows(resize(drawn("121 111"), 3, 1)), "123");
});

test("a region that Complete made becomes the setter's own when a tool extends or rules it", () => {
  const completed = tidy({ ...drawn("1122 3333"), filled: [2, 3, 4, 5, 6, 7] });
  assert.deepEqual(drawnCells(completed), [0, 1]);
  assert.deepEqual(drawnCells(paint(completed, [3, 7])), [0, 1, 2, 3, 7]);
  assert.deepEqual(drawnCells(line(completed, "21 22")), [0, 1, 4, 5, 6, 7]);
  assert.deepEqual(drawnCells(resize(completed, 5, 2)), [0, 1]);
  assert.deepEqual(
    drawnCells(repaired(completed, { drawing: drawn("1222 3333"), cells: [1] })),
    [0],
  );
});

test("undo and redo skip strokes that changed nothing, and a new stroke ends redo", () => {
  const timeline = new Timeline({ now: blank(2, 1) });
  timeline.push(drawn("11"));
  timeline.push(drawn("11"));
  timeline.undo();
  assert.equal(rows(timeline.now), "..");
  timeline.redo();
  assert.equal(rows(timeline.now), "11");
  timeline.undo();
  timeline.push(drawn("1."));
  timeline.redo();
  assert.equal(rows(timeline.now), "1.");
});

test("a quick stroke has no gaps", () => {
  assert.equal(pointsBetween([0, 0], [2, 1]).join(" "), "1,0 2,0 2,1");
});
