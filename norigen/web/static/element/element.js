// The entry of norinori.js: the player as an element, for anyone's page.

import { finderIn } from "../common/dom.js";
import { sayer } from "../common/words.js";
import { Player } from "../player/player.js";
import { gameStore } from "../player/store.js";
import { isExportedPuzzle } from "./exported.js";

const NAME = "norinori-puzzle";
const PATIENCE = 30_000; // milliseconds to wait for a puzzle's file
// The styles' media query for a dark scheme. `scheme` swaps it for one that is always true or false.
const IF_DARK = "(prefers-color-scheme: dark)";
const SETTLED = new Map([
  ["dark", "(min-width: 0)"],
  ["light", "(max-width: 0)"],
]);

/**
 * Defines the element, unless another copy of this script has.
 * @param {ShadowData} data
 */
export function start({ words, signatures, markup, style }) {
  const say = sayer(words);
  /** @type {Player[]} */
  const players = [];

  class NorinoriPuzzle extends HTMLElement {
    static observedAttributes = ["src", "scheme"];
    #root = this.attachShadow({ mode: "open" });
    #byId = finderIn(this.#root);
    #player;
    #requests = 0;

    constructor() {
      super();
      this.#root.innerHTML = markup;
      this.#restyle();
      this.#refuse("element.no-source");
      const store = gameStore((failing) => {
        this.#byId("unsaved").hidden = !failing;
      });
      /**
       * The browser tells other tabs of a save, but not the other elements on this page.
       * @type {Store["save"]}
       */
      const save = (name, fields) => {
        store.save(name, fields);
        for (const other of players) if (other !== this.#player) other.catchUp(`norigen:${name}`);
      };
      this.#player = new Player(this.#root, {
        say,
        signatures,
        store: { ...store, save },
        onChange() {},
        onSolved: ({ mistakes, hints }, isNew) => {
          if (!isNew) return;
          const detail = { mistakes, hints };
          this.dispatchEvent(new CustomEvent("solved", { bubbles: true, composed: true, detail }));
        },
      });
      players.push(this.#player);
      // A key that made a move is not also one of the page's shortcuts.
      this.#root.addEventListener("keydown", (event) => {
        if (event.defaultPrevented) event.stopPropagation();
      });
    }

    /** @type {(name: string, _before: string | null, value: string | null) => void} */
    attributeChangedCallback(name, _before, value) {
      if (name === "src") this.#load(value?.trim());
      else this.#restyle();
    }

    /** A style sheet belongs to one document, so an element that moves to a frame needs a new one. */
    adoptedCallback() {
      this.#restyle();
    }

    #restyle() {
      const { defaultView } = this.ownerDocument;
      if (!defaultView) return; // the element is in a template
      const test = SETTLED.get(this.getAttribute("scheme")?.toLowerCase() ?? "") ?? IF_DARK;
      const sheet = new defaultView.CSSStyleSheet();
      sheet.replaceSync(style.replaceAll(IF_DARK, test));
      this.#root.adoptedStyleSheets = [sheet];
    }

    /** Show a notice in place of the board. An empty notice shows the board. */
    #show(notice = "") {
      this.#byId("notice").textContent = notice;
      this.#byId("play").hidden = Boolean(notice);
    }

    /** @type {(id: string, src?: string) => void} */
    #refuse(id, src = "") {
      this.#show(say(id, { src }));
    }

    /** @param {string | undefined} src */
    async #load(src) {
      const request = ++this.#requests;
      if (!src) return this.#refuse("element.no-source");
      this.#show(say("element.loading"));
      const text = await fetch(src, { signal: AbortSignal.timeout(PATIENCE) })
        .then((response) => (response.ok ? response.text() : null))
        .catch(() => null);
      if (request !== this.#requests) return; // `src` has changed since
      if (text === null) return this.#refuse("element.missing", src);
      try {
        const puzzle = JSON.parse(text);
        if (!isExportedPuzzle(puzzle)) return this.#refuse("element.not-puzzle", src);
        this.#show();
        this.#player.open(puzzle, []);
      } catch {
        this.#refuse("element.not-puzzle", src);
      }
    }
  }

  if (!customElements.get(NAME)) customElements.define(NAME, NorinoriPuzzle);
}
