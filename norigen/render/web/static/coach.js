import { byId, element } from "./dom.js";
import { nextStep, rightMark } from "./hints.js";
import { drawReason, framesOf } from "./reason.js";
import { DOT, faultsOf, loneCells, OPEN, SHADE, sidesOf } from "./rules.js";
import { Speech } from "./speech.js";
import { say } from "./words.js";

const plainly = (id, args) => (speech) => speech.sentence({ id, args });
const together =
  (...parts) =>
  (speech) =>
    parts
      .map((words) => words(speech))
      .reduce((first, second) => say("coach.then", { first, second }));
const listItem = (text) => element("li", text);
const ofRegion = ({ kind }) => kind === "too-many" || kind === "too-few";

/** The first fault in words, with the region to tint if it is about one. */
function faultNote({ regions }, [fault]) {
  const { kind, cells } = fault;
  const words = (speech) => {
    const id = `${speech.step ? "coach" : "fault"}.${kind}`;
    return speech.sentence({ id, args: { cell: cells.slice(0, 1) } });
  };
  return {
    words,
    step: ofRegion(fault) ? { region: regions[cells[0]] } : undefined,
    broken: cells,
  };
}
const isWrong = (puzzle, marks, cell) => ![OPEN, rightMark(puzzle, cell)].includes(marks[cell]);

/** A wrong mark that has a part in the first fault. Right marks alone never break a board. */
function culprit(puzzle, marks, [{ kind, cells }]) {
  const suspects =
    kind === "alone" ? [...cells, ...Object.values(sidesOf(puzzle, cells[0]))] : cells;
  return suspects.find((cell) => isWrong(puzzle, marks, cell));
}

/** Hint, Nudge and Check: what they write, say and show. */
export class Coach {
  #note = null; // what was last said: its frames, the step that it draws, and the board it is about
  #frame = 0;
  #painted = ""; // the marks that were last on show

  constructor(player) {
    for (const id of ["hint", "nudge", "check"]) {
      byId(id).addEventListener("click", () => {
        player.act((game) => {
          const note = game.solved ? null : this[id](game);
          this.#show(note && { frames: [note], ...note, marks: game.marks });
        });
        const { hinted, broken } = this.#note?.frames[0] ?? {};
        const first = player.game?.puzzle.regions.indexOf(this.#note?.step?.region);
        player.view.reveal(hinted?.[0] ?? broken?.[0] ?? first);
      });
    }
    for (const [id, by] of Object.entries({ back: -1, forward: 1 })) {
      byId(id).addEventListener("click", () => {
        this.#frame = Math.max(0, Math.min(this.#frame + by, this.#note.frames.length - 1));
        byId("chain").open = false;
        // The board does not grow and shrink with each frame's words.
        byId("words").style.minHeight = `${byId("words").offsetHeight}px`;
        player.paint();
      });
    }
    byId("dismiss").addEventListener("click", () => {
      this.#show(null);
      player.paint();
    });
  }

  #show(note) {
    this.#note = note;
    this.#frame = 0;
    byId("words").style.minHeight = "";
    byId("chain").open = false;
    byId("chain").lastElementChild.replaceChildren(...(note?.trial ?? []).map(listItem));
  }

  opened() {
    this.#show(null);
  }

  /** Something for the page itself to say, until the next move. */
  tell(text, game) {
    this.#show({ frames: [{ words: () => text }], marks: game.marks });
  }

  /** A reason outlasts one move, and one with cases or a trial lasts until it is put away. */
  #outlasts(note, { puzzle, marks, committed, solved }) {
    // Nothing goes while a finger is down, as the board could move under it.
    if (!note || marks === note.marks || marks !== committed) return Boolean(note);
    const undone = note.written?.some((cell) => marks[cell] !== rightMark(puzzle, cell));
    if (!note.step || note.broken || undone || solved) return false;
    note.moved ??= marks;
    return note.frames.length > 1 || marks === note.moved;
  }

  /** Show what was last said. Returns the cells to ring, to show as broken, and to show as open. */
  paint(game) {
    if (!this.#outlasts(this.#note, game)) this.#show(null);
    const { frames = [], step, marks } = this.#note ?? {};
    // A mark that is written under a supposition would not be seen.
    const covered = (cell) => game.marks[cell] !== this.#painted[cell];
    if (frames[this.#frame]?.withheld?.some(covered)) this.#frame = 0;
    this.#painted = game.marks;
    const frame = frames[this.#frame] ?? {};
    const { words = () => (game.solved ? `✓ ${say("hint.solved")}` : "") } = frame;
    const [seen, heard] = [step, null].map((each) => words(new Speech(game.puzzle, each)));
    if (byId("message").textContent !== seen) {
      // A screen reader cannot see a tint, so it gets the regions' names.
      const shown = element("span", seen, { "aria-hidden": seen !== heard });
      byId("message").replaceChildren(...(seen ? [shown] : []));
      byId("heard").textContent = seen === heard ? "" : heard;
      byId("words").scrollTop = 0;
    }
    byId("chain").hidden = !this.#note?.trial?.length || this.#frame > 0;
    byId("stepper").hidden = frames.length < 2;
    byId("place").textContent = `${this.#frame + 1}/${frames.length}`;
    byId("back").classList.toggle("spent", !this.#frame);
    byId("forward").classList.toggle("spent", this.#frame === frames.length - 1);
    drawReason(game.puzzle, step, frame);
    const { hinted, broken } = marks === game.marks ? frame : {};
    return { hinted: new Set(hinted), broken: new Set(broken), withheld: new Set(frame.withheld) };
  }

  check(game) {
    const { puzzle, marks } = game;
    const faults = faultsOf(puzzle, marks);
    game.countMistake(faults.map(({ kind, cells }) => `${kind} ${cells}`));
    if (faults.length)
      return { ...faultNote(puzzle, faults), broken: faults.flatMap((f) => f.cells) };
    const cells = loneCells(puzzle, marks);
    return {
      words: plainly(cells.length ? "coach.lone" : "coach.unbroken", { cells }),
      broken: cells,
    };
  }

  nudge({ puzzle, marks }) {
    const faults = faultsOf(puzzle, marks);
    if (faults.length) return faultNote(puzzle, faults);
    const step = nextStep(puzzle, marks);
    if (!step) return { words: plainly("hint.stuck") };
    if (step.region === undefined) {
      const { cell } = step.why.args;
      return { words: plainly("coach.look-cell", { cell }), hinted: cell };
    }
    const [region, others] = [{ regions: [step.region] }, { regions: step.others }];
    return {
      step,
      words: plainly(step.others ? "coach.compare" : "coach.look", { region, others }),
    };
  }

  hint(game) {
    const { puzzle, marks } = game;
    const { promised, marks: then } = this.#note ?? {};
    if (promised && then === marks) return promised(game);
    const faults = faultsOf(puzzle, marks);
    if (faults.length) return this.#blocked(game, faults, faultNote(puzzle, faults));
    const step = nextStep(puzzle, marks);
    if (step) return this.#take(game, step);
    const cell = [...marks].findIndex((mark, at) => mark !== rightMark(puzzle, at));
    const peek = { why: { id: "coach.peek" }, given: [], writes: [cell] };
    const words = together(plainly("hint.stuck"), plainly("coach.will-peek"));
    return { words, promised: () => this.#take(game, peek) };
  }

  /** Say that a wrong mark is in the way. The next press clears it. */
  #blocked(game, faults, note) {
    const { puzzle } = game;
    const cell = culprit(puzzle, game.marks, faults);
    const promised = () => {
      const id = game.marks[cell] === SHADE ? "coach.cleared-shade" : "coach.cleared-dot";
      game.write(cell, OPEN);
      game.hints++;
      game.commit();
      const words = plainly(id, { cell: [cell] });
      const left = faultsOf(puzzle, game.marks);
      if (!left.length) return { words, hinted: [cell] };
      const more = this.#blocked(game, left, faultNote(puzzle, left));
      return { ...more, words: together(words, more.words), hinted: [cell] };
    };
    return { ...note, words: together(note.words, plainly("coach.will-clear")), promised };
  }

  #take(game, step) {
    const { puzzle, marks } = game;
    const written = step.writes.filter((cell) => marks[cell] !== rightMark(puzzle, cell));
    for (const cell of written) game.write(cell, rightMark(puzzle, cell));
    const faults = faultsOf(puzzle, game.marks);
    if (faults.length) {
      const note = this.#blocked(game, faults, { words: plainly("coach.in-the-way") });
      game.abandon();
      return note;
    }
    game.hints++;
    game.commit();
    const [shade, dot] = [SHADE, DOT].map((mark) => written.filter((c) => game.marks[c] === mark));
    const cells = written.filter((cell) => marks[cell] !== OPEN);
    const reason = (speech) => speech.concluded(step.why, shade, dot);
    const words = cells.length ? together(reason, plainly("coach.replaced", { cells })) : reason;
    const branches = (step.branches ?? []).flatMap((branch) => framesOf(step, branch));
    const frames = [{ words, hinted: written, given: step.given }, ...branches];
    const trial = step.region === undefined ? branches : [];
    return { step, written, frames, trial: trial.map((frame) => frame.words(new Speech(puzzle))) };
  }
}
