// Suggest and Complete.

import { element } from "../../web/static/common/dom.js";
import { present } from "../../web/static/common/present.js";
import { byId, onClick, tell } from "./dom.js";
import { freed, gridOf, same, tidy } from "./drawing.js";
import { stop, work } from "./server.js";

export class Assistant {
  /**
   * The suggested move that is being previewed.
   * @type {Move | null}
   */
  move = null;
  /** @type {Move[]} */
  #moves = [];
  /** @type {{grid: Layout, drawn: Cells} | null} */
  #completed = null; // the last completion, and the cells that were drawn before it

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    onClick("suggest", () => this.#suggest().catch((error) => tell(error.message)));
    onClick("complete", () => this.#complete().catch((error) => tell(error.message)));
    onClick("accept", () => this.#adopt(present(this.move).drawing));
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

  get #justCompleted() {
    return same(this.#completed?.grid, gridOf(this.editor.drawing));
  }

  /** @param {Layout} grid */
  #adopt(grid) {
    this.editor.change(tidy({ ...grid, locked: this.editor.drawing.locked }));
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
    const aim = level ? `reaches level ${level}` : "makes it unique";
    if (!reply.moves.length) tell(`No single move was found that ${aim}.`);
    this.#list(reply.moves);
    this.editor.show();
    byId("proposal").scrollIntoView({ block: "nearest" });
  }

  async #complete() {
    let sketch = this.#begin();
    if (this.#completed && this.#justCompleted) sketch = freed(sketch, this.#completed.drawn);
    else if (!sketch.regions.includes(null)) sketch = freed(sketch);
    const seed = Math.floor(Math.random() * 2 ** 31);
    const reply = await work("complete", { drawing: gridOf(sketch), level: this.#level, seed });
    if (!reply) return;
    const drawn = [...sketch.regions.keys()].filter((cell) => sketch.regions[cell] !== null);
    this.#completed = { grid: gridOf(tidy(reply.drawing)), drawn };
    this.#adopt(reply.drawing);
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
    const redraw = this.editor.drawing.regions.includes(null) ? "Complete" : "Redraw unlocked";
    byId("complete").textContent = this.#justCompleted ? "Another try" : redraw;
    byId("proposal").hidden = !this.#moves.length;
    byId("accept").disabled = !this.move;
    for (const [at, move] of this.#moves.entries()) {
      byId("moves").children[at].setAttribute("aria-current", String(move === this.move));
    }
  }
}
