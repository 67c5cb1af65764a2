import { element } from "../common/dom.js";
import { labelWith, sayer } from "../common/words.js";

/** @param {string} id */
export const byId = (id) => document.getElementById(id);
export const dialogById = /** @type {(id: string) => HTMLDialogElement} */ (byId);
export const inputById = /** @type {(id: string) => HTMLInputElement} */ (byId);

/** What Python put in the page. */
export const pageData = JSON.parse(byId("data").textContent);

export const say = sayer(pageData.words);
export const labelOf = (puzzle) => labelWith(say, puzzle);

/** @param {{done: boolean, marks: string}} progress */
export const stateOf = ({ done, marks }) => (done ? "solved" : /[#+]/.test(marks) ? "begun" : "");

/**
 * Show on a button whether its puzzle is finished, begun, and the one on the board.
 * @param {HTMLElement} button
 * @param {string} label
 * @param {{done: boolean, marks: string}} progress
 * @param {boolean} current
 */
export function showState(button, label, progress, current) {
  const state = stateOf(progress);
  button.dataset.state = state;
  button.setAttribute("aria-label", state ? say(`picker.${state}`, { label }) : label);
  button.setAttribute("aria-current", String(current));
}

const DOUBLE_TAP_MILLISECONDS = 500;

/** @type {PointerEvent | null} */
let lastTap = null;

/** @param {Event} event */
function remember(event) {
  lastTap = event instanceof PointerEvent ? event : null;
}
document.addEventListener("pointerup", remember, true);
document.addEventListener("keydown", remember, true);

/**
 * A tap has put something else under the finger. Cover that spot for a moment, so that the second
 * half of a double tap presses nothing.
 * @param {HTMLElement} within An open dialog, as nothing outside one can lie over it.
 */
export function shieldFromDoubleTap(within = document.body) {
  if (!lastTap) return;
  const shield = element("div", "", { class: "shield" });
  Object.assign(shield.style, { left: `${lastTap.clientX}px`, top: `${lastTap.clientY}px` });
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
  within.append(shield);
  shield.animate(null, DOUBLE_TAP_MILLISECONDS).onfinish = () => shield.remove();
}
