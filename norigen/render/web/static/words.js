import { pageData } from "./dom.js";

const PLURAL_CYCLE = 100; // past its first hundred, every language's plural forms repeat

/** A phrase's words in the page's language, with their placeholders. */
export function wording(id, count = 1) {
  const entry = pageData.words[id];
  if (typeof entry === "string") return entry;
  const place = count < 2 * PLURAL_CYCLE ? count : PLURAL_CYCLE + (count % PLURAL_CYCLE);
  return entry.forms[entry.by[place]];
}

/** A phrase with its arguments, each of which `show` turns into text. */
export function say(id, args = {}, show = String) {
  return wording(id, args.count).replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, name) =>
    name ? show(args[name]) : brace[0],
  );
}

/** A puzzle's size and grade. */
export const labelOf = ({ grade, width, height }) => say(`book.${grade}`, { width, height });

/** Show on a button whether its puzzle is finished, begun, and the one on the board. */
export function showState(button, label, progress, current) {
  const state = progress.done ? "solved" : /[#+]/.test(progress.marks) ? "begun" : "";
  button.dataset.state = state;
  button.setAttribute("aria-label", state ? say(`picker.${state}`, { label }) : label);
  button.setAttribute("aria-current", current);
}
