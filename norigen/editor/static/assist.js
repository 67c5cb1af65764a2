// Suggest and Complete.

import { element } from "../../web/static/common/dom.js";
import { byId, onClick, tell } from "./dom.js";
import { erase, freed, gridOf, repaired, tidy } from "./drawing.js";
import { stop, work } from "./requests.js";

export class Assistant {
  /**
   * The suggested move that is being previewed.
   * @type {Move | null}
   */
  move = null;
  /** @type {Move[]} */
  #moves = [];

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    onClick("suggest", () => this.#suggest().catch((error) => tell(error.message)));
    onClick("complete", () => this.#complete().catch((error) => tell(error.message)));
    // Save and Share act on the grid on screen, so they first accept a previewed move.
    for (const id of ["accept", "save", "share"]) {
      byId(id).addEventListener("click", () => this.#accept(), { capture: true });
    }
    onClick("decline", () => {
      this.forget();
      editor.show();
    });
  }

  forget() {
    stop("suggest", "complete");
    this.#list([]);
  }

  get #level() {
    return Number(byId("aim").value) || null;
  }

  #accept() {
    const { editor, move } = this;
    if (move) editor.change(repaired(editor.drawing, move), move.analysis);
  }

  #begin() {
    this.forget();
    tell();
    this.editor.show();
    return this.editor.drawing;
  }

  async #suggest() {
    const drawing = this.#begin();
    const level = this.#level;
    if (drawing.regions.includes(null)) {
      return tell("Suggest needs a grid with no free cell. Draw the rest, or press Complete.");
    }
    if (!level && this.editor.findings.analysis?.verdict === "unique") {
      return tell("It is unique already. Choose a level to aim for.");
    }
    const { locked } = drawing;
    const reply = await work("suggest", { drawing: gridOf(drawing), locked, level });
    if (!reply) return;
    if (!reply.moves.some((move) => !level || move.level === level)) {
      const aim = level ? `reaches level ${level}` : "makes it unique";
      tell(
        `No repair was found that ${aim}${locked.length ? " and keeps the locked regions" : ""}.`,
      );
    }
    this.#list(reply.moves);
    this.editor.show();
    byId("proposal").scrollIntoView({ block: "nearest" });
  }

  async #complete() {
    let sketch = this.#begin();
    if (!sketch.regions.includes(null)) {
      sketch = sketch.filled.length ? erase(sketch, sketch.filled) : freed(sketch);
    }
    const free = [...sketch.regions.keys()].filter((cell) => sketch.regions[cell] === null);
    if (!free.length) return tell("Every region is locked or your own. Unlock or erase some.");
    const reply = await work("complete", {
      drawing: gridOf(sketch),
      level: this.#level,
      style: byId("style").value || null,
      seed: Math.floor(Math.random() * 2 ** 31),
    });
    if (!reply) return;
    const filled = [...sketch.filled, ...free];
    this.editor.change(tidy({ ...reply.drawing, locked: sketch.locked, filled }));
  }

  /** @param {Move[]} moves */
  #list(moves) {
    this.#moves = moves;
    this.move = moves[0] ?? null;
    const buttons = moves.map((move) => {
      const button = element("button", move.text, { type: "button" });
      if (move.level) button.append(element("small", ` level ${move.level}`));
      button.addEventListener("click", () => {
        this.move = move;
        this.editor.show();
      });
      return button;
    });
    byId("moves").replaceChildren(...buttons);
  }

  show() {
    const { regions, filled } = this.editor.drawing;
    const redraw = filled.length ? "Another try" : "Redraw unlocked";
    byId("complete").textContent = regions.includes(null) ? "Complete" : redraw;
    byId("proposal").hidden = !this.#moves.length;
    byId("accept").disabled = !this.move;
    for (const [at, move] of this.#moves.entries()) {
      byId("moves").children[at].setAttribute("aria-current", String(move === this.move));
    }
  }
}
