import { element } from "../common/dom.js";
import { present } from "../common/present.js";
import { cellsOf, DOT, faultsOf, loneCells, OPEN, rightMark, SHADE } from "../common/rules.js";
import { advise, faultNote, stepFor } from "./advice.js";
import { message, Teller } from "./telling.js";

/** @type {Overlay} */
const NO_OVERLAY = { role: "step", ghosts: [], letters: new Map() };
const SVG = "http://www.w3.org/2000/svg";

/**
 * @type {(tag: string, kind: string, attributes: Record<string, number>, text?: string) => Element}
 */
function shape(tag, kind, attributes, text = "") {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.setAttribute("class", kind);
  made.textContent = text;
  return made;
}

/**
 * Draw a frame's supposed marks and letters over a board that shows `marks`.
 * @type {(layer: Element, size: Size, marks: string[], overlay: Overlay) => void}
 */
function drawReason(layer, { width, height }, marks, { ghosts, letters }) {
  /** @param {number} cell */
  const place = (cell) => [cell % width, Math.floor(cell / width)];
  /** @param {Ghost} ghost */
  const ghost = ({ cell, shaded }) => {
    const [x, y] = place(cell);
    const square = { x: x + 0.15, y: y + 0.15, width: 0.7, height: 0.7, rx: 0.1 };
    const round = { cx: x + 0.5, cy: y + 0.5, r: letters.has(cell) ? 0.34 : 0.13 };
    return shaded ? shape("rect", "ghost shade", square) : shape("circle", "ghost", round);
  };
  /** @param {[number, string]} entry */
  const letter = ([cell, text]) => {
    const [x, y] = place(cell).map((at) => 100 * at + (marks[cell] === DOT ? 36 : 50));
    const kind = { [SHADE]: "on-shade", [DOT]: "by-dot" }[marks[cell]] ?? "";
    return shape("text", `${kind} ${text.length > 1 ? "long" : ""}`, { x, y }, text);
  };
  layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
  layer.replaceChildren(...ghosts.map(ghost), ...[...letters].map(letter));
}

/**
 * The frames of a note's trial, without the frames of the cases within it.
 * @param {ShownNote | null} note
 */
const ofTrial = (note) =>
  note?.step?.trials.length
    ? note.frames.filter((f) => f.role === "case" && !f.nested && !f.repeated)
    : [];

/**
 * A list item with letters for sighted readers, and with coordinates for screen readers.
 * @param {Frame} frame
 */
function trialItem({ seen, heard }) {
  const item = element("li");
  item.append(
    element("span", seen, { "aria-hidden": true }),
    element("span", heard, { class: "unseen" }),
  );
  return item;
}

/** Hint, Nudge and Check: what they write, say and show. */
export class Coach {
  /** @type {ShownNote | null} */
  #note = null;
  #frame = 0;
  #painted = ""; // the marks that were last drawn

  /**
   * @param {Player} player
   * @param {Signatures} signatures
   */
  constructor(player, signatures) {
    this.byId = player.byId;
    this.chain = this.byId("chain");
    this.say = player.say;
    this.signatures = signatures;
    for (const id of /** @type {const} */ (["hint", "nudge", "check"])) {
      this.byId(id).addEventListener("click", () => {
        player.act((game) => {
          if (game.solved) return this.#show(null);
          const note = this[id](game);
          const told = () => [new Teller(game.puzzle, this.say, note.grey).frame(note.words ?? [])];
          this.#show({ ...note, frames: note.frames ?? told(), marks: game.marks });
        });
        const { hinted, broken, grey } = this.#note ?? {};
        player.view.reveal(
          hinted?.[0] ?? broken?.[0] ?? player.game?.puzzle.regions.indexOf(grey ?? -1),
        );
      });
    }
    for (const [id, by] of Object.entries({ back: -1, forward: 1 })) {
      this.byId(id).addEventListener("click", () => {
        this.#frame = Math.max(
          0,
          Math.min(this.#frame + by, present(this.#note).frames.length - 1),
        );
        this.chain.open = false;
        player.paint();
        player.view.reveal(this.#note?.frames[this.#frame].ghosts.at(-1)?.cell);
      });
    }
    this.chain.addEventListener("toggle", () => player.paint());
    this.byId("dismiss").addEventListener("click", () => {
      this.#show(null);
      player.paint();
    });
  }

  /** @param {ShownNote | null} note */
  #show(note) {
    this.#note = note;
    this.#frame = 0;
    this.chain.open = false;
    present(this.chain.lastElementChild).replaceChildren(...ofTrial(note).map(trialItem));
  }

  opened() {
    this.#show(null);
  }

  /**
   * Show the page's own text until the next move.
   * @type {(text: string, game: Game) => void}
   */
  tell(text, game) {
    this.#show({ frames: [{ ...NO_OVERLAY, seen: text, heard: text }], marks: game.marks });
  }

  /**
   * Whether a note stays. A reason stays for one move, or until dismissed if it has several frames.
   * @type {(note: ShownNote | null, game: Game) => boolean}
   */
  #outlasts(note, { puzzle, marks, committed, solved }) {
    // Keep the note during a stroke, as removing it could move the board under the finger.
    if (!note || marks === note.marks || marks !== committed) return Boolean(note);
    const undone = note.written?.some((cell) => marks[cell] !== rightMark(puzzle, cell));
    if (!(note.step || note.lasts) || note.broken || undone || solved) return false;
    note.moved ??= marks;
    return note.frames.length > 1 || marks === note.moved;
  }

  /**
   * The current frame or, while the whole trial is unfolded, everything that the trial names.
   * @type {() => Overlay}
   */
  #picture() {
    const { frames = [], step } = this.#note ?? {};
    const trial = this.chain.open ? ofTrial(this.#note) : [];
    if (!trial.length) return frames[this.#frame] ?? NO_OVERLAY;
    const letters = new Map([frames[0], ...trial].flatMap((frame) => [...frame.letters]));
    return {
      role: "case",
      letters,
      board: trial[0].board,
      ghosts: step?.trials.length === 1 ? trial[trial.length - 1].ghosts : [],
    };
  }

  /**
   * The cells whose marks are hidden during a supposition: the step's own, and others that it
   * names.
   * @type {(overlay: Overlay, game: Game) => Cells}
   */
  #withheld({ role, ghosts, letters, board = "" }, { puzzle, marks }) {
    if (role === "step") return [];
    const { written = [], step } = present(this.#note);
    const named = [...letters.keys(), ...cellsOf(puzzle, step?.region)];
    const later = named.filter((cell) => board[cell] === OPEN && marks[cell] !== OPEN);
    return [...written, ...ghosts.map(({ cell }) => cell), ...later];
  }

  /**
   * Show the current note. Returns the cells that get each of the board's looks.
   * @param {Game} game
   */
  paint(game) {
    const { puzzle } = game;
    if (!this.#outlasts(this.#note, game)) this.#show(null);
    const { frames = [], grey, marks } = this.#note ?? {};
    // Go back to the first frame if a supposition would hide a mark that was just written.
    /** @param {number} cell */
    const covered = (cell) => game.marks[cell] !== this.#painted[cell];
    if (this.#withheld(this.#picture(), game).some(covered)) {
      this.#frame = 0;
      this.chain.open = false;
    }
    this.#painted = game.marks;
    const idle = game.solved ? `✓ ${this.say("hint.solved")}` : "";
    const { seen = idle, heard = idle } = frames[this.#frame] ?? {};
    // A screen reader has no use for letters or a grey region, so it gets coordinates.
    const apart = seen === heard ? "" : heard;
    const changed =
      this.byId("message").textContent !== seen || this.byId("heard").textContent !== apart;
    if (changed) {
      const shown = element("span", seen, { "aria-hidden": seen !== heard });
      this.byId("message").replaceChildren(...(seen ? [shown] : []));
      this.byId("heard").textContent = apart;
    }
    this.chain.hidden = !this.#note?.step?.trials.length || this.#frame > 0;
    this.byId("stepper").hidden = frames.length < 2;
    this.byId("place").textContent = `${this.#frame + 1}/${frames.length}`;
    this.byId("back").classList.toggle("spent", !this.#frame);
    this.byId("forward").classList.toggle("spent", this.#frame === frames.length - 1);
    const picture = this.#picture();
    const withheld = new Set(this.#withheld(picture, game));
    const inView = [...game.marks].map((mark, cell) => (withheld.has(cell) ? OPEN : mark));
    drawReason(this.byId("reason"), puzzle, inView, picture);
    const { hinted, broken } = (marks === game.marks && !withheld.size && this.#note) || {};
    return {
      hinted: new Set(hinted),
      broken: new Set(broken),
      grey: new Set(cellsOf(puzzle, grey)),
      lettered: new Set(picture.letters.keys()),
      withheld,
    };
  }

  /** @type {(game: Game) => Note} */
  check(game) {
    const { puzzle, marks } = game;
    const faults = faultsOf(puzzle, marks);
    const cells = faults.length ? [] : loneCells(puzzle, marks);
    const found = faults.map((fault) => `${fault.kind} ${fault.cells}`);
    game.countMistake([...found, ...cells.map((cell) => `alone ${cell}`)]);
    if (faults.length)
      return { ...faultNote(puzzle, faults), broken: faults.flatMap((f) => f.cells) };
    const id = cells.length ? "coach.lone" : "coach.unbroken";
    return { words: [message(id, { cells })], broken: cells };
  }

  /** @type {(game: Game) => Note} */
  nudge(game) {
    const faults = faultsOf(game.puzzle, game.marks);
    if (faults.length) return faultNote(game.puzzle, faults);
    const step = stepFor(game.puzzle, game.marks, this.signatures);
    if (!step) return { words: [message("hint.stuck")] };
    if (step.region === undefined) {
      const [trial] = step.trials;
      const { cell: named, square } = step.why?.args ?? {};
      const cell = trial
        ? [...trial.shade, ...trial.empty]
        : /** @type {Cells} */ (square ?? named);
      return { words: [message("coach.look-cell", { cell })], hinted: cell };
    }
    const [region, others] = [{ regions: [step.region] }, { regions: step.others ?? [] }];
    const words = [message(step.others ? "coach.compare" : "coach.look", { region, others })];
    return { words, grey: step.region, lasts: true };
  }

  /** @type {(game: Game) => Note} */
  hint(game) {
    const { puzzle, marks } = game;
    const { promised, marks: then } = this.#note ?? {};
    if (promised && then === marks) return promised();
    const advice = advise(puzzle, marks, this.say, this.signatures);
    if (advice.status === "wrong") return this.#blocked(game, advice);
    if (advice.status === "solved") return { words: [message("hint.solved")] };
    if (!advice.peeks) return this.#take(game, advice);
    const words = [message("hint.stuck"), message("coach.will-peek")];
    return { words, promised: () => this.#take(game, advice) };
  }

  /**
   * Say that a wrong mark is in the way. The next press clears it.
   * @type {(game: Game, advice: BlockedAdvice) => Remark}
   */
  #blocked(game, advice) {
    const { note, wrong } = advice;
    const [cell] = wrong;
    const { puzzle } = game;
    const promised = () => {
      const id = game.marks[cell] === SHADE ? "coach.cleared-shade" : "coach.cleared-dot";
      game.clearWrong(cell);
      game.hints++;
      game.commit();
      const words = [message(id, { cell: [cell] })];
      const broken = faultsOf(puzzle, game.marks).length > 0;
      const next = broken ? advise(puzzle, game.marks, this.say, this.signatures) : null;
      if (next?.status !== "wrong") return { words, hinted: [cell] };
      const more = this.#blocked(game, next);
      return { ...more, words: [...words, ...more.words], hinted: [cell] };
    };
    return { ...note, words: [...note.words, message("coach.will-clear")], promised };
  }

  /** @type {(game: Game, advice: StepAdvice) => Note} */
  #take(game, advice) {
    const { note } = advice;
    for (const cell of note.written) game.write(cell, rightMark(game.puzzle, cell));
    game.hints++;
    game.commit();
    return note;
  }
}
