import { DOT, OPEN, SHADE, sidesOf } from "./rules.js";

const ARROWS = { arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right" };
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

/** Returns whether the key was one of the game's. */
function press(player, event) {
  const { view } = player;
  const key = event.key.toLowerCase();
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
  } else if ((key === " " || key === "enter") && !event.target.closest("button, summary")) {
    view.select(view.cursor, true);
    if (!event.repeat) player.toggle(view.cursor);
  } else {
    return false;
  }
  return true;
}

/** Keys that are pressed in a calendar, a picker or a field are that control's own. */
const isForBoard = (target) =>
  target.matches("body, #play") || target.closest("#window, #controls, #panel, .top button");

export function listenToKeys(player, root) {
  root.addEventListener("keydown", (event) => {
    if (event.key === "Tab") player.view.node.classList.add("keyed");
    if (!player.game || event.altKey || root.querySelector("dialog[open]")) return;
    if (isForBoard(event.target) && press(player, event)) event.preventDefault();
  });
}
