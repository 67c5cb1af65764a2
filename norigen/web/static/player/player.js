import { BoardView } from "../board/board.js";
import { finderIn } from "../common/dom.js";
import { present } from "../common/present.js";
import { DOT, faultsOf, OPEN, SHADE } from "../common/rules.js";
import { labelWith } from "../common/words.js";
import { Coach } from "../hints/coach.js";
import { Game } from "./game.js";
import { listenToKeys, listenToPointer } from "./input.js";

/**
 * The board and its controls, within a `root` that holds the markup of play.html. `onChange` is told
 * when progress may have changed, and `onSolved` when a move solves the game. A solve is new
 * unless the same attempt had reached the solution before.
 */
export class Player {
  highlight = true; // whether broken rules are shown
  mode = SHADE;
  /** @type {Game | null} */
  game = null;
  #games = new Map(); // by key, so that Undo still works after a visit to another puzzle
  /** @type {(string | undefined)[]} */
  #caption = [];

  /**
   * @param {Root} root
   * @param {{say: Say, signatures: Signatures, store: Store, onChange: () => void,
   *   onSolved: (game: Game, isNew: boolean) => void}} options
   */
  constructor(root, { say, signatures, store, onChange, onSolved }) {
    this.say = say;
    this.store = store;
    this.onChange = onChange;
    this.onSolved = onSolved;
    /** @type {ById} */
    this.byId = finderIn(root);
    this.view = new BoardView(root, say);
    this.coach = new Coach(this, signatures);
    /** @type {Record<string, (game: Game) => void>} */
    const actions = {
      undo: (game) => game.undo(),
      redo: (game) => game.redo(),
      reset: (game) => game.reset(),
    };
    for (const [id, action] of Object.entries(actions)) {
      this.byId(id).addEventListener("click", () => this.act(action));
    }
    this.byId("shade").addEventListener("click", () => this.setMode(SHADE));
    this.byId("dot").addEventListener("click", () => this.setMode(DOT));
    window.addEventListener("storage", (event) => this.catchUp(event.key));
    listenToPointer(this, root);
    listenToKeys(this, root);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {(string | undefined)[]} caption what comes before the size and grade, in parts
   */
  open(puzzle, caption) {
    if (!this.#games.has(puzzle.key)) this.#games.set(puzzle.key, new Game(puzzle, this.store));
    this.game = this.#games.get(puzzle.key);
    this.coach.opened();
    this.#caption = caption;
    const parts = [
      ...caption,
      labelWith(this.say, puzzle),
      puzzle.level && this.say("player.level", { level: puzzle.level }),
    ];
    this.byId("caption").textContent = parts.filter(Boolean).join(" · ");
    this.view.build(puzzle);
    this.paint();
    this.onChange();
  }

  /** @param {string} mode */
  setMode(mode) {
    this.mode = mode;
    this.byId("shade").setAttribute("aria-pressed", String(mode === SHADE));
    this.byId("dot").setAttribute("aria-pressed", String(mode === DOT));
    this.byId("spoken").textContent = this.say(
      mode === SHADE ? "player.shade-mode" : "player.dot-mode",
    );
  }

  /**
   * Say something until the next move.
   * @param {string} text
   */
  tell(text) {
    this.coach.tell(text, present(this.game));
    this.paint();
  }

  /** Say that a solved board cannot be changed. */
  refuse() {
    this.tell(this.say("player.locked"));
  }

  /** @type {(cell: number, mark: string) => void} */
  place(cell, mark) {
    if (this.game?.solved) return this.refuse();
    this.act((game) => {
      game.write(cell, mark);
      game.commit();
    });
    this.byId("spoken").textContent = this.view.cells[cell].getAttribute("aria-label");
  }

  /** @param {number} cell */
  toggle(cell) {
    this.place(cell, this.game?.marks[cell] === this.mode ? OPEN : this.mode);
  }

  /**
   * Change the game and redraw it. Every change goes through here.
   * @param {(game: Game) => void} action
   */
  act(action) {
    const { game } = this;
    if (!game) return;
    const { solved: wasSolved, finished } = game;
    action(game);
    this.paint();
    this.onChange();
    // Undoing a Reset returns to an earlier solve, and leaves a move to redo.
    if (game.solved && !wasSolved) this.onSolved(game, !finished && !game.future.length);
  }

  paint() {
    const { game } = this;
    if (!game) return;
    const shown = this.coach.paint(game);
    const faults = this.highlight ? faultsOf(game.puzzle, game.marks) : [];
    for (const cell of faults.flatMap((fault) => fault.cells)) shown.broken.add(cell);
    this.view.paint(game.marks, shown, game.solved);
    this.byId("how").hidden = game.solved;
    this.byId("mistakes").textContent = this.say("player.mistakes", { count: game.mistakes });
    // Unlike `disabled`, a class leaves the focus on a button that has run out of moves.
    this.byId("undo").classList.toggle("spent", !game.past.length);
    this.byId("redo").classList.toggle("spent", !game.future.length);
  }

  /**
   * Reload a game that another tab has saved, so as not to overwrite it. Null reloads every game.
   * @param {string | null} name
   */
  catchUp(name) {
    const key = name?.match(/^norigen:(?:progress|history):(.+)/)?.[1];
    if (name && !key) return;
    if (key) this.#games.delete(key);
    else this.#games.clear();
    if (this.game && !this.#games.has(this.game.puzzle.key))
      this.open(this.game.puzzle, this.#caption);
    else this.onChange();
  }
}
