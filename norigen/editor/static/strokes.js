// Turning the mouse, a finger and the keys into strokes on the editor's board.

import { sidesOf } from "../../web/static/common/rules.js";
import { erase, fill, lock, paint, rule } from "./drawing.js";

/** @type {Record<string, Side>} */
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
/** @type {Record<CellTool, typeof paint>} */
const CELL_TOOLS = { paint, erase, lock };
const REACH = 0.4; // a line passes through a corner if it comes this near, in cells

/**
 * The adjacent points that lead from `from` to `to`, so that a quick stroke has no gaps.
 * @type {(from: Point, to: Point) => Point[]}
 */
export function pointsBetween(from, to) {
  let [x, y] = from;
  const [toX, toY] = to;
  const points = [];
  while (x !== toX || y !== toY) {
    if (Math.abs(toX - x) >= Math.abs(toY - y)) x += Math.sign(toX - x);
    else y += Math.sign(toY - y);
    points.push([x, y]);
  }
  return points;
}

/**
 * The walls along a line through these corners, leaving out the grid's outer edge.
 * @type {(size: Size, corners: Point[]) => Wall[]}
 */
export function edgesAlong({ width, height }, corners) {
  return corners.slice(1).flatMap(([toX, toY], at) => {
    const [x, y] = [Math.min(toX, corners[at][0]), Math.min(toY, corners[at][1])];
    const cell = y * width + x;
    if (toX === corners[at][0]) return x > 0 && x < width ? [[cell - 1, cell]] : [];
    return y > 0 && y < height ? [[cell - width, cell]] : [];
  });
}

/** @type {(editor: Editor, view: BoardView) => void} */
export function listenToPointer(editor, view) {
  /** @type {{tool: Tool, points: Point[], fresh: boolean} | null} */
  let stroke = null;

  /**
   * The pointer's position in cells, clamped to the board.
   * @param {PointerEvent} event
   */
  function place({ clientX, clientY }) {
    const box = view.node.getBoundingClientRect();
    /** @param {number} share */
    const within = (share) => Math.max(0, Math.min(share, 0.9999));
    const { width, height } = editor.drawing;
    return [
      within((clientX - box.left) / box.width) * width,
      within((clientY - box.top) / box.height) * height,
    ];
  }
  /** @param {Point} point */
  const cellOf = (point) => Math.floor(point[1]) * editor.drawing.width + Math.floor(point[0]);

  /** @param {PointerEvent} event */
  function extend(event) {
    if (!stroke) return;
    const { tool, points, fresh } = stroke;
    const { drawing, mirror } = editor;
    const at = place(event);
    const point = at.map(tool === "lines" ? Math.round : Math.floor);
    const far = tool === "lines" && at.some((value, axis) => Math.abs(value - point[axis]) > REACH);
    if (points.length && (far || String(point) === String(points.at(-1)))) return;
    points.push(...(points.length ? pointsBetween(points[points.length - 1], point) : [point]));
    editor.preview(
      tool === "lines"
        ? rule(drawing, edgesAlong(drawing, points), mirror)
        : CELL_TOOLS[tool](drawing, points.map(cellOf), mirror, fresh),
    );
  }

  function cancel() {
    stroke = null;
    editor.preview(null);
  }

  view.node.addEventListener("contextmenu", (event) => event.preventDefault());
  // Otherwise a quick stroke counts as a fling, and the next tap on a button only ends that.
  view.node.addEventListener("touchmove", (event) => stroke && event.preventDefault(), {
    passive: false,
  });
  view.node.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return cancel(); // two fingers zoom and scroll
    if (event.button === 1) return;
    const tool = event.button === 2 ? "erase" : editor.tool;
    stroke = { tool, points: [], fresh: event.shiftKey };
    view.node.setPointerCapture(event.pointerId);
    view.select(cellOf(place(event)), false);
    extend(event);
  });
  view.node.addEventListener("pointermove", extend);
  view.node.addEventListener("pointercancel", cancel);
  view.node.addEventListener("pointerup", (event) => {
    if (!stroke) return;
    const at = place(event);
    const central = at.every((value) => Math.abs((value % 1) - 0.5) < 0.3);
    if (stroke.tool === "lines" && stroke.points.length === 1 && central) {
      editor.preview(fill(editor.drawing, cellOf(at), editor.mirror));
    }
    stroke = null;
    editor.finishStroke();
  });
}

/** @type {(editor: Editor, view: BoardView) => void} */
export function listenToKeys(editor, view) {
  /** @type {Cells} */
  let cells = []; // the stroke so far, which lasts while Shift is held

  function finish() {
    if (cells.length) editor.finishStroke();
    cells = [];
  }

  /** @type {(from: number, to: number) => void} */
  function drag(from, to) {
    const { drawing, mirror, tool } = editor;
    if (tool === "lines") return editor.change(rule(drawing, [[from, to]], mirror));
    cells = [...(cells.length ? cells : [from]), to];
    editor.preview(CELL_TOOLS[tool](drawing, cells, mirror));
    view.select(to, true);
  }

  view.node.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const cell = view.cursor ?? 0;
    const to = sidesOf(editor.drawing, cell)[ARROWS[event.key]];
    if (to === undefined || !event.shiftKey) finish();
    const { drawing, mirror, tool } = editor;
    if (to !== undefined) {
      if (event.shiftKey && to !== cell) drag(cell, to);
      else view.select(to, true);
    } else if (event.key === " " || event.key === "Enter") {
      if (tool === "lines") editor.change(fill(drawing, cell, mirror));
      else editor.change(CELL_TOOLS[tool](drawing, [cell], mirror, true));
    } else if (event.key === "Delete" || event.key === "Backspace") {
      editor.change(erase(drawing, [cell], mirror));
    } else return;
    event.preventDefault();
  });
  view.node.addEventListener("keyup", (event) => event.key === "Shift" && finish());
  window.addEventListener("blur", finish);
  view.node.addEventListener("pointerdown", finish, { capture: true });
}
