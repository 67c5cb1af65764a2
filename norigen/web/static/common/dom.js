/** @type {<Known = ElementsById>(root: Root) => ById<Known>} */
export const finderIn = (root) => (id) => /** @type {never} */ (root.getElementById(id));

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/**
 * The key that was pressed, in lower case. Where a layout has another alphabet, such as Cyrillic,
 * this is the Latin letter, comma or full stop that a US keyboard has in the same place.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key, code }) {
  const latin = code.match(/^Key(.)$/)?.[1] ?? { Comma: ",", Period: "." }[code];
  return (/[^ -~]/.test(key) && latin ? latin : key).toLowerCase();
}

/**
 * Make an element. `text` is never read as markup.
 * @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text?: string,
 *   attributes?: Record<string, string | number | boolean>) => HTMLElementTagNameMap[Tag]}
 */
export function element(tag, text = "", attributes = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * Let the arrow keys move the focus among a container's buttons (a roving tab stop).
 * @type {(container: HTMLElement, columns: number) => void}
 */
export function rove(container, columns) {
  /** @type {Record<string, number>} */
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  container.addEventListener("keydown", (event) => {
    if (!(event.key in moves)) return;
    const buttons = [...container.querySelectorAll("button")];
    buttons[
      buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + moves[event.key]
    ]?.focus();
    event.preventDefault();
    event.stopPropagation();
  });
}
