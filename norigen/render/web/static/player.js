import { BoardView } from "./board.js";
import { Coach } from "./coach.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { listenToKeys } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { DOT, faultsOf, OPEN, SHADE } from "./rules.js";
import { loadHighlight, saveHighlight } from "./store.js";

/** The board and its controls. `onChange` is told when progress may have changed. */
export class Player {
  view = new BoardView();
  mode = SHADE;
  game = null;
  #games = new Map(); // so that Undo outlasts a visit to another puzzle
  #caption = "";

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
    byId("highlight").checked = loadHighlight();
    byId("highlight").addEventListener("change", (event) => {
      saveHighlight(event.target.checked);
      this.paint();
    });
    window.addEventListener("storage", (event) => this.#catchUp(event.key));
    listenToPointer(this);
    listenToKeys(this);
  }

  open(puzzle, caption) {
    if (!this.#games.has(puzzle.key)) this.#games.set(puzzle.key, new Game(puzzle));
    this.game = this.#games.get(puzzle.key);
    this.coach.opened();
    this.#caption = caption;
    byId("caption").textContent = puzzle.level ? `${caption} · level ${puzzle.level}` : caption;
    this.view.build(puzzle);
    this.paint();
    this.onChange();
  }

  setMode(mode) {
    this.mode = mode;
    byId("shade").setAttribute("aria-pressed", mode === SHADE);
    byId("dot").setAttribute("aria-pressed", mode === DOT);
    byId("spoken").textContent = mode === SHADE ? "Shade mode" : "Dot mode";
  }

  place(cell, mark) {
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
    this.coach.acting();
    action(game);
    this.paint();
    this.onChange();
    if (game.solved && !wasSolved) {
      const mistakes = `${game.mistakes || "no"} mistake${game.mistakes === 1 ? "" : "s"}`;
      byId("result").textContent = `You finished this ${game.puzzle.label} with ${mistakes}.`;
      byId("solved").showModal();
    }
  }

  paint() {
    const { game } = this;
    if (!game) return;
    const { hinted, broken } = this.coach.paint(game);
    const faults = byId("highlight").checked ? faultsOf(game.puzzle, game.marks) : [];
    for (const cell of faults.flatMap((fault) => fault.cells)) broken.add(cell);
    this.view.paint(game.marks, broken, hinted, game.solved);
    byId("how").hidden = game.solved;
    byId("mistakes").textContent = `Mistakes: ${game.mistakes}`;
    // Unlike `disabled`, a class leaves the focus on a button that has run out of moves.
    byId("undo").classList.toggle("spent", !game.past.length);
    byId("redo").classList.toggle("spent", !game.future.length);
  }

  /** Another tab has saved something: take it up, so as not to write over it. */
  #catchUp(name) {
    const key = name?.split(":").at(-1);
    this.#games.delete(key);
    if (this.game?.puzzle.key === key) this.open(this.game.puzzle, this.#caption);
    else this.onChange();
  }
}
