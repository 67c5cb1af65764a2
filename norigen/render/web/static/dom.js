export const byId = (id) => document.getElementById(id);

/** What Python put in the page. */
export const pageData = JSON.parse(byId("data").textContent);

/** Text is only ever set as text, never as markup. */
export function element(tag, text = "", attributes = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** Show on a button whether its puzzle is finished, begun, and the one on the board. */
export function showState(button, name, progress, current) {
  const state = progress.done ? "solved" : /[#+]/.test(progress.marks) ? "begun" : "";
  button.dataset.state = state;
  button.setAttribute("aria-label", state ? `${name}, ${state}` : name);
  button.setAttribute("aria-current", current);
}
