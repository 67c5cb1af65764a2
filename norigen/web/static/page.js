import { labelWith, sayer } from "./words.js";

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
