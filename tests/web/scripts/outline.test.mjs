import assert from "node:assert/strict";
import { test } from "node:test";
import { borderPath } from "../../../norigen/web/static/board/board.js";

test("borders run around the grid and between regions", () => {
  const path = borderPath({ width: 3, height: 2, regions: [0, 0, 1, 0, 1, 1] });
  assert.equal(path, "M0 0H3V2H0Z" + "M2 0v1" + "M1 1v1" + "M1 1h1");
});

test("free cells are parted from regions, but not from each other", () => {
  const path = borderPath({ width: 3, height: 1, regions: [0, null, -1] });
  assert.equal(path, "M0 0H3V1H0Z" + "M1 0v1");
});
