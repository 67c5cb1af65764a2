import { element } from "../common/dom.js";
import { byId, say } from "../player/page.js";

/**
 * `result` gives a text that names the puzzle and how it went, and nothing of its grid.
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
      if (error.name === "AbortError") return; // the visitor closed the sheet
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
