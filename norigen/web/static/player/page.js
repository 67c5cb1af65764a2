// What the scripts of a whole page share: its data, its words and a few helpers.
import { element, finderIn } from "../common/dom.js";
import { labelWith, sayer } from "../common/words.js";

/** @type {ById} */
export const byId = finderIn(document);

/**
 * What Python put in the page.
 * @type {PageData}
 */
export const pageData = JSON.parse(byId("data").textContent);

export const say = sayer(pageData.words);
/** @param {Size & {grade: string}} puzzle */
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
 * Cover the spot of the last tap for a moment. The tap has put something else under the finger, and
 * the second half of a double tap must not press it.
 * @param {HTMLElement} within the open dialog, if any, since nothing else can lie over it
 */
export function shieldFromDoubleTap(within = document.body) {
  if (!lastTap) return;
  const shield = element("div", "", { class: "shield" });
  Object.assign(shield.style, { left: `${lastTap.clientX}px`, top: `${lastTap.clientY}px` });
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
  within.append(shield);
  shield.animate(null, DOUBLE_TAP_MILLISECONDS).onfinish = () => shield.remove();
}
