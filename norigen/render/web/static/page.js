import { labelWith, sayer } from "./words.js";

export const byId = (id) => document.getElementById(id);

/** What Python put in the page. */
export const pageData = JSON.parse(byId("data").textContent);

export const say = sayer(pageData.words);
export const labelOf = (puzzle) => labelWith(say, puzzle);

/** Show on a button whether its puzzle is finished, begun, and the one on the board. */
export function showState(button, label, progress, current) {
  const state = progress.done ? "solved" : /[#+]/.test(progress.marks) ? "begun" : "";
  button.dataset.state = state;
  button.setAttribute("aria-label", state ? say(`picker.${state}`, { label }) : label);
  button.setAttribute("aria-current", current);
}
