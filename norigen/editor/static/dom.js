/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

export const onClick = (id, action) => byId(id).addEventListener("click", action);

/** A passing word under the verdict; with none, take it away. */
export function tell(text = "") {
  byId("notice").textContent = text;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A shadow root with the player's markup and styles, so that two boards can share the page. */
export function boardRoot(id, { markup, style }) {
  const root = byId(id).attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  root.innerHTML = markup;
  root.adoptedStyleSheets = [sheet];
  return root;
}
