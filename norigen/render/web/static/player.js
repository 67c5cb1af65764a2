import { BoardView } from "./board.js";
import { Coach } from "./coach.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { listenToKeys } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { DOT, faultsOf, OPEN, SHADE } from "./rules.js";
import { saveSetting, setting } from "./store.js";
import { listenToTransfers } from "./transfer.js";
import { labelOf, say } from "./words.js";

/** The board and its controls. `onChange` is told when progress may have changed. */
export class Player {
  view = new BoardView();
  mode = SHADE;
  game = null;
  #games = new Map(); // so that Undo outlasts a visit to another puzzle
  #caption = [];

  constructor(onChange) {
    this.onChange = onChange;
    this.coach = new Coach(this);
    const actions = {
      undo: (game) => game.undo(),
      redo: (game) => game.redo(),
      reset: (game) => game.reset(),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener("click", () => this.act(action));
    }
    byId("shade").addEventListener("click", () => this.setMode(SHADE));
    byId("dot").addEventListener("click", () => this.setMode(DOT));
    byId("close").addEventListener("click", () => byId("solved").close());
    byId("highlight").checked = setting("highlight") !== false;
    byId("highlight").addEventListener("change", (event) => {
      saveSetting("highlight", event.target.checked);
      this.paint();
    });
    window.addEventListener("storage", (event) => this.#catchUp(event.key));
    listenToPointer(this);
    listenToKeys(this);
    listenToTransfers(() => this.#catchUp(null));
    byId("learn").addEventListener("click", () => byId("lessons").showModal());
    byId("again").addEventListener("click", () => {
      byId("solved").close();
      this.act(actions.reset);
    });
    byId("welcome").hidden = setting("welcomed") === true;
  }

  /** `caption` is what comes before the size and grade, in parts. */
  open(puzzle, caption) {
    if (!this.#games.has(puzzle.key)) this.#games.set(puzzle.key, new Game(puzzle));
    this.game = this.#games.get(puzzle.key);
    this.coach.opened();
    this.#caption = caption;
    const parts = [...caption, labelOf(puzzle), puzzle.level && say("player.level", puzzle)];
    byId("caption").textContent = parts.filter(Boolean).join(" · ");
    this.view.build(puzzle);
    this.paint();
    this.onChange();
  }

  setMode(mode) {
    this.mode = mode;
    byId("shade").setAttribute("aria-pressed", mode === SHADE);
    byId("dot").setAttribute("aria-pressed", mode === DOT);
    byId("spoken").textContent = say(mode === SHADE ? "player.shade-mode" : "player.dot-mode");
  }

  /** Say something until the next move. */
  tell(text) {
    this.coach.tell(text, this.game);
    this.paint();
  }

  /** A solved board stays as it is. */
  refuse() {
    this.tell(say("player.locked"));
  }

  place(cell, mark) {
    if (this.game.solved) return this.refuse();
    this.act((game) => {
      game.write(cell, mark);
      game.commit();
    });
    byId("spoken").textContent = this.view.cells[cell].getAttribute("aria-label");
  }

  toggle(cell) {
    this.place(cell, this.game.marks[cell] === this.mode ? OPEN : this.mode);
  }

  /** Every change goes through here. */
  act(action) {
    const { game } = this;
    if (!game) return;
    const wasSolved = game.solved;
    action(game);
    this.paint();
    this.onChange();
    if (game.solved && !wasSolved) {
      const result = { label: labelOf(game.puzzle), count: game.mistakes };
      byId("result").textContent = say(
        game.mistakes ? "player.finished" : "player.flawless",
        result,
      );
      byId("solved").showModal();
    }
  }

  paint() {
    const { game } = this;
    if (!game) return;
    const shown = this.coach.paint(game);
    const faults = byId("highlight").checked ? faultsOf(game.puzzle, game.marks) : [];
    for (const cell of faults.flatMap((fault) => fault.cells)) shown.broken.add(cell);
    this.view.paint(game.marks, shown, game.solved);
    byId("how").hidden = game.solved;
    if (game.past.length && !setting("welcomed")) saveSetting("welcomed", true);
    byId("mistakes").textContent = say("player.mistakes", { count: game.mistakes });
    // Unlike `disabled`, a class leaves the focus on a button that has run out of moves.
    byId("undo").classList.toggle("spent", !game.past.length);
    byId("redo").classList.toggle("spent", !game.future.length);
  }

  /** Another tab has saved a puzzle, or with no `name` any: take it up, so as not to write over it. */
  #catchUp(name) {
    const key = name?.match(/^norigen:(?:progress|history):(.+)/)?.[1];
    if (name && !key) return;
    if (key) this.#games.delete(key);
    else this.#games.clear();
    if (this.game && !this.#games.has(this.game.puzzle.key))
      this.open(this.game.puzzle, this.#caption);
    else this.onChange();
  }
}
