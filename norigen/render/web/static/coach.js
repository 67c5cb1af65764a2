import { byId, element } from "./dom.js";
import { nextHint, rightMark } from "./hints.js";
import { cellName, faultsOf } from "./rules.js";
import { say } from "./words.js";

/** Hint, Nudge and Check: what they write, say and show. */
export class Coach {
  #note = null; // what was last said

  constructor(player) {
    for (const id of ["hint", "check"]) {
      byId(id).addEventListener("click", () =>
        player.act((game) => {
          this.#note = this[id](game);
        }),
      );
    }
  }

  /** Another puzzle is on the board. */
  opened() {
    this.#note = null;
  }

  /** Called before each action of the player's, the coach's own included. */
  acting() {
    this.#note = null;
  }

  /** Show what was last said. Returns the cells to ring, and those to show as broken. */
  paint(game) {
    const solved = game.solved ? `✓ ${say("hint.solved")}` : "";
    const { text = solved, cells = [], chain = [] } = this.#note ?? {};
    byId("message").textContent = text;
    byId("chain").hidden = !chain.length;
    byId("chain").lastElementChild.replaceChildren(...chain.map((link) => element("li", link)));
    return { hinted: new Set(cells), broken: new Set() };
  }

  #fault({ puzzle, marks }) {
    const [fault] = faultsOf(puzzle, marks);
    return (
      fault && { text: say(`fault.${fault.kind}`, { cell: cellName(puzzle, fault.cells[0]) }) }
    );
  }

  check(game) {
    const fault = this.#fault(game);
    if (fault) game.countMistake();
    return fault ?? (game.solved ? null : { text: "Nothing is wrong so far." });
  }

  hint(game) {
    const fault = this.#fault(game);
    if (fault || game.solved) return fault;
    const hint = nextHint(game.puzzle, game.marks);
    if (!hint) return { text: say("hint.stuck") };
    for (const cell of hint.cells) game.write(cell, rightMark(game.puzzle, cell));
    game.commit();
    return hint;
  }
}
