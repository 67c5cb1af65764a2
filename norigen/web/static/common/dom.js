/** Text is only ever set as text, never as markup. */
export function element(tag, text = "", attributes = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** Let the arrow keys move among some buttons, of which only one is a tab stop. */
export function rove(container, columns) {
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  container.addEventListener("keydown", (event) => {
    if (!(event.key in moves)) return;
    const buttons = [...container.querySelectorAll("button")];
    buttons[buttons.indexOf(event.target) + moves[event.key]]?.focus();
    event.preventDefault();
    event.stopPropagation();
  });
}
