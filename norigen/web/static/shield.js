import { element } from "./dom.js";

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
