import { finderIn } from "../../web/static/common/dom.js";

/** @type {ById<EditorElements>} */
export const byId = finderIn(document);

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) => byId(id).addEventListener("click", action);

/** Show a notice under the verdict. An empty text removes it. */
export function tell(text = "") {
  byId("notice").textContent = text;
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A shadow root with the player's markup and styles, so that two boards can share the page.
 * @type {(id: string, data: ShadowData) => ShadowRoot}
 */
export function boardRoot(id, { markup, style }) {
  const root = byId(id).attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  root.innerHTML = markup;
  root.adoptedStyleSheets = [sheet];
  return root;
}
