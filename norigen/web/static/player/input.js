// Turns the mouse, pen, fingers and keys into moves.
import { shortcutOf, targetOf } from "../common/dom.js";
import { DOT, OPEN, SHADE, sidesOf } from "../common/rules.js";

const SAMPLE_PIXELS = 3; // a quick drag reports few points, so the line is sampled this often
const ROLL_PIXELS = 10; // a tap may roll this far and still be a tap
const DOUBLE_TAP = { milliseconds: 500, pixels: 20 };

/**
 * Taps and drags, by mouse, pen or finger. A stroke does to every cell what it did to its first.
 * @type {(player: Player, root: Root) => void}
 */
export function listenToPointer(player, root) {
  const { view } = player;
  /**
   * @type {{id: number, mark: string, clears: boolean, dragging: boolean, x: number, y: number} | null}
   */
  let stroke = null;
  /** @type {PointerEvent | null} */
  let elsewhere = null; // the last press off the board
  /** @type {PointerEvent | null} */
  let undecided = null; // a touch that may yet scroll the page, and so has marked nothing

  /** @type {Document} */ (root).addEventListener("pointerdown", (event) => {
    if (!view.node.contains(targetOf(event))) elsewhere = event;
  });

  /**
   * Whether this is the second half of a double tap on a button that has since uncovered the board.
   * @param {PointerEvent} event
   */
  const isEcho = ({ timeStamp, clientX, clientY }) =>
    elsewhere &&
    targetOf(elsewhere).closest("a, button") &&
    timeStamp - elsewhere.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(clientX - elsewhere.clientX, clientY - elsewhere.clientY) < DOUBLE_TAP.pixels;

  /** @param {number | null} cell */
  function apply(cell) {
    const { game } = player;
    if (cell === null || !game || !stroke) return;
    if (!stroke.clears) game.write(cell, stroke.mark);
    else if (game.marks[cell] === stroke.mark) game.write(cell, OPEN);
  }

  function abandon() {
    stroke = null;
    player.act((game) => game.abandon());
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    const cell = view.cellAt(event.clientX, event.clientY);
    if (!player.game || cell === null || !event.isPrimary || ![0, 2].includes(event.button)) return;
    if (isEcho(event)) return;
    if (player.game.solved) return player.refuse();
    const mark = event.button === 2 || event.ctrlKey ? DOT : player.mode;
    const clears = player.game.marks[cell] === mark;
    stroke = {
      id: event.pointerId,
      mark,
      clears,
      dragging: false,
      x: event.clientX,
      y: event.clientY,
    };
    view.select(cell, false);
    player.act(() => apply(cell));
  }

  view.node.addEventListener("pointerdown", (event) => {
    if (stroke && !event.isPrimary) return abandon(); // a second finger zooms or scrolls
    const mayScroll = getComputedStyle(view.node).touchAction === "manipulation";
    undecided = mayScroll && event.pointerType !== "mouse" ? event : null;
    if (!undecided) begin(event);
    if (stroke && event.isTrusted) view.node.setPointerCapture(event.pointerId);
  });

  view.node.addEventListener("pointermove", (event) => {
    if (event.pointerId !== stroke?.id) return;
    const [across, down] = [event.clientX - stroke.x, event.clientY - stroke.y];
    if (!stroke.dragging && Math.hypot(across, down) <= ROLL_PIXELS) return;
    stroke.dragging = true;
    const samples = Math.ceil(Math.hypot(across, down) / SAMPLE_PIXELS);
    const before = player.game?.marks;
    for (let at = 1; at <= samples; at++) {
      apply(view.cellAt(stroke.x + (across * at) / samples, stroke.y + (down * at) / samples));
    }
    Object.assign(stroke, { x: event.clientX, y: event.clientY });
    if (player.game?.marks !== before) player.paint();
  });

  view.node.addEventListener("pointerup", (event) => {
    if (event.pointerId === undecided?.pointerId) {
      const { clientX, clientY } = undecided;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) <= ROLL_PIXELS)
        begin(undecided);
    }
    if (event.pointerId !== stroke?.id) return;
    stroke = null;
    player.act((game) => game.commit());
  });

  view.node.addEventListener("pointercancel", () => stroke && abandon());

  // A screen reader activates a cell with a bare click, and no pointer.
  view.node.addEventListener("click", (event) => {
    const cell = view.cells.indexOf(targetOf(event));
    if (event.detail === 0 && !event.pointerType && cell >= 0) player.toggle(cell);
  });

  // By default these events would move the focus, open a menu or click through to the dialog.
  for (const name of ["mousedown", "contextmenu", "touchend"]) {
    view.node.addEventListener(name, (event) => event.cancelable && event.preventDefault());
  }
}

/** @type {Record<string, Side>} */
const ARROWS = { arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right" };
/** @type {Record<string, string>} */
const KEY_MARKS = {
  s: SHADE,
  1: SHADE,
  x: DOT,
  d: DOT,
  e: DOT,
  2: DOT,
  backspace: OPEN,
  delete: OPEN,
  0: OPEN,
};

/**
 * Returns whether the key was one of the game's.
 * @type {(player: Player, event: KeyboardEvent) => boolean}
 */
function press(player, event) {
  const { view } = player;
  const key = shortcutOf(event);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return false;
    player.act((game) => (key === "y" || event.shiftKey ? game.redo() : game.undo()));
  } else if (key in ARROWS) {
    view.select(view.cursor === null ? 0 : sidesOf(view.puzzle, view.cursor)[ARROWS[key]], true);
  } else if (key === "m") {
    player.setMode(player.mode === SHADE ? DOT : SHADE);
  } else if (view.cursor === null) {
    return false;
  } else if (key in KEY_MARKS) {
    view.select(view.cursor, true);
    player.place(view.cursor, KEY_MARKS[key]);
  } else if ((key === " " || key === "enter") && !targetOf(event).closest("button, summary")) {
    view.select(view.cursor, true);
    if (!event.repeat) player.toggle(view.cursor);
  } else {
    return false;
  }
  return true;
}

/**
 * Keys that are pressed in a calendar, a picker or a field belong to that control.
 * @param {Element} target
 */
const isForBoard = (target) =>
  target.matches("body, #play") || target.closest("#window, #controls, #panel, .top button");

/** @type {(player: Player, root: Root) => void} */
export function listenToKeys(player, root) {
  /** @type {Document} */ (root).addEventListener("keydown", (event) => {
    if (event.key === "Tab") player.view.node.classList.add("keyed");
    if (!player.game || event.altKey || root.querySelector("dialog[open]")) return;
    if (isForBoard(targetOf(event)) && press(player, event)) event.preventDefault();
  });
}
