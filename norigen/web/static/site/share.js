import { element } from "../common/dom.js";
import { byId, say } from "../player/page.js";

/**
 * Set up the Share buttons. `result` returns the text to share, which gives nothing of the grid
 * away.
 * @param {() => string} result
 * @param {(text: string) => void} tell
 */
export function listenToShare(result, tell) {
  const shown = element("p", "", { id: "shared", "aria-live": "polite" });
  const button = element("button", say("site.share"), { type: "button", id: "share" });
  byId("close").after(" ", button);
  byId("solved").append(shown);
  byId("solved").addEventListener("close", () => shown.replaceChildren());

  /** @param {(text: string) => void} show */
  async function share(show) {
    const text = result();
    try {
      return await navigator.share({ text });
    } catch (error) {
      // The visitor has closed the share sheet.
      if (/** @type {Error} */ (error).name === "AbortError") return;
    }
    try {
      await navigator.clipboard.writeText(text);
      show(`${say("site.copied")}\n${text}`);
    } catch {
      show(text); // to be copied by hand
    }
  }
  button.addEventListener("click", () => share((text) => shown.replaceChildren(text)));
  byId("share-again").addEventListener("click", () => share(tell));
}
