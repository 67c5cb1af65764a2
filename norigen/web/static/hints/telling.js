// A step as frames of words, letters and supposed marks. Keep it in line with `figures.py`.
import { present } from "../common/present.js";
import { cellsOf, OPEN, SHADE } from "../common/rules.js";
import { Lettering, Speech } from "../common/words.js";

const MOST_LISTED = 6; // a region's open cells are listed only up to this many
const MOST_WAYS = 12; // if more ways than this remain after the cases, none is shown
const MOST_DRAWN = 6; // at most this many of the remaining ways are drawn
const RESTATING = ["ends.shaded", "ends.dot"]; // endings that repeat a chain's last link
const MOST_CHOICES = 500; // a step lists at most this many cases

/** @type {(id: string, args?: Message["args"]) => Message} */
export const message = (id, args = {}) => ({ id, args });
/** @param {number | undefined} number */
const theRegion = (number) => ({ regions: [present(number)] });
/** @type {(cells: Cells, shaded: boolean) => Ghost[]} */
const supposed = (cells, shaded) => cells.map((cell) => ({ cell, shaded }));

/**
 * A reason and what follows from it. `mood` is `so`, or `would` under a supposition.
 * @type {(reason: Message, marking: Marking, mood?: string) => Message}
 */
function concluded(reason, { shade, dot }, mood = "so") {
  const marks = shade.length && dot.length ? "both" : shade.length ? "shade" : "dot";
  return message(`${mood}.${marks}`, { reason, shade, dot });
}

/** Turns one step, or one remark, into frames. The region `grey` is drawn grey. */
export class Teller {
  #board = "";

  /**
   * @param {Puzzle} puzzle
   * @param {Say} say
   * @param {number} [grey]
   */
  constructor(puzzle, say, grey) {
    this.puzzle = puzzle;
    this.voice = new Speech(puzzle, say);
    this.lettering = new Lettering(puzzle, say, grey);
  }

  /** @type {(messages: Message[], role?: Frame["role"], ghosts?: Ghost[]) => Frame} */
  frame(messages, role = "step", ghosts = []) {
    const [seen, heard] = [this.lettering, this.voice].map((each) => each.sentences(messages));
    const letters = new Map(this.lettering.named);
    return { role, seen, heard, ghosts, letters, board: this.#board };
  }

  /**
   * The frames of a step, its cases and the ways that remain. The conclusion names only `written`.
   * @type {(step: HintStep, written?: Marking, remarks?: Message[]) => Frame[]}
   */
  frames(step, written = step, remarks = []) {
    this.#board = step.board ?? "";
    const words = [...this.#sentences(step, [], written, "so"), ...remarks];
    const count = step.cases.length;
    if (count >= MOST_CHOICES) words.push(message("tell.unlisted", { count }));
    this.lettering.begin(this.#about(step));
    const branches = [...step.cases, ...step.trials, ...step.dropped];
    const frames = [this.frame(words)];
    for (const branch of branches) {
      this.#board = branch.board ?? step.board ?? "";
      frames.push(...this.#branch(branch, step.region, []));
    }
    this.#board = step.board ?? "";
    return [...frames, ...this.#ways(step)];
  }

  /** @type {(cells: Cells, ghosts: Ghost[]) => Cells} */
  #open(cells, ghosts) {
    /** @param {number} cell */
    const free = (cell) => this.#board[cell] === OPEN && !ghosts.some((g) => g.cell === cell);
    return cells.filter(free).sort((one, other) => one - other);
  }

  /** @param {Step} step */
  #about({ shade, dot, near, region }) {
    return [...shade, ...dot, ...near, ...cellsOf(this.puzzle, region)];
  }

  /** @type {(number: number | undefined, ghosts: Ghost[]) => Message} */
  #needs(number, ghosts) {
    const all = cellsOf(this.puzzle, number);
    /** @param {number} cell */
    const isShaded = (cell) =>
      this.#board[cell] === SHADE || ghosts.some((g) => g.shaded && g.cell === cell);
    const count = 2 - all.filter(isShaded).length;
    const cells = this.#open(all, ghosts);
    const id = cells.length > MOST_LISTED ? "lacks" : count < 2 ? "needs-one" : "needs-two";
    const listed = id === "needs-one" ? { any: cells } : cells;
    return message(`tell.${id}`, { region: theRegion(number), cells: listed, count });
  }

  /**
   * The step's reason in short. Its cases or its trial get frames of their own.
   * @type {(step: Step, ghosts: Ghost[]) => Message}
   */
  #reason({ why, shade, dot, trials, cases, ways }, ghosts) {
    if (trials.length === 1) {
      const cell = [...trials[0].shade, ...trials[0].empty];
      return message(dot.length ? "tell.trial-shaded" : "tell.trial-dot", { cell });
    }
    if (!cases.length) return present(why);
    if (ways.length === 1) {
      const cells = this.#open(ways[0], ghosts);
      return message("tell.only", { cells: cells.length ? cells : ways[0] });
    }
    const [id, cells] = shade.length ? ["tell.without", shade] : ["tell.with", dot];
    return message(id, { cells });
  }

  /** @type {(step: Step, ghosts: Ghost[], written: Marking, mood: string) => Message[]} */
  #sentences(step, ghosts, written, mood) {
    const opens = step.cases.length && step.region !== undefined;
    const opening = opens ? [this.#needs(step.region, ghosts)] : [];
    const shown = step.dropped.length || (ghosts.length && step.cases.length);
    const closing = shown ? [message("tell.shown-next")] : [];
    return [...opening, concluded(this.#reason(step, ghosts), written, mood), ...closing];
  }

  /**
   * Follows one supposition to its end, a sentence at a time, and then the cases within it.
   * @type {(branch: Branch, region: number | undefined, outer: Ghost[]) => Frame[]}
   */
  #branch(branch, region, outer) {
    const { empty, filled, chain, fails, cases } = branch;
    const shaded = !empty.length;
    const cells = shaded ? this.#open(branch.shade, outer) : empty;
    const homes = [region, this.puzzle.regions[fails[0]]].flatMap((n) => cellsOf(this.puzzle, n));
    this.lettering.begin([...cells, ...fails, ...chain.flatMap(this.#about, this), ...homes]);
    let ghosts = [...outer, ...supposed(cells, shaded), ...supposed(filled, false)];
    const suppose = shaded ? "tell.suppose" : "tell.suppose-empty";
    const opening = [message(outer.length ? "tell.suppose-also" : suppose, { cells })];
    if (filled.length) opening.push(message("tell.fills", { region: theRegion(region) }));
    const frames = chain.length ? [this.frame(opening, "case", ghosts)] : [];
    /** @type {[Step | Branch, Ghost[], Frame][]} */
    const splits = [];
    for (const link of chain) {
      const before = ghosts;
      ghosts = [...ghosts, ...supposed(link.shade, true), ...supposed(link.dot, false)];
      frames.push(this.frame(this.#sentences(link, before, link, "would"), "case", ghosts));
      if (link.cases.length) splits.push([link, before, frames[frames.length - 1]]);
    }
    const ending = cases.length
      ? [
          this.#needs(branch.region, ghosts),
          message("tell.split", { region: theRegion(branch.region) }),
        ]
      : [message("tell.then", { ending: present(branch.ending) })];
    if (!chain.length) frames.push(this.frame([...opening, ...ending], "case", ghosts));
    else if (!RESTATING.includes(branch.ending?.id ?? ""))
      frames.push(this.frame(ending, "case", ghosts));
    if (cases.length) splits.push([branch, ghosts, frames[frames.length - 1]]);
    for (const [split, before, claim] of splits) {
      // Repeat the claim before the cases that prove it, unless it was the last thing said.
      if (claim !== frames.at(-1)) frames.push({ ...claim, ghosts: before, repeated: true });
      const inner = split.cases.flatMap((each) => this.#branch(each, split.region, before));
      frames.push(...inner.map((frame) => ({ ...frame, nested: true })));
    }
    return frames;
  }

  /**
   * The ways that the cases leave. A step without cases argues from its ways, so all are drawn.
   * @param {Step} step
   */
  #ways({ ways, cases, shade, dot }) {
    const count = ways.length;
    if (cases.length && (count < 2 || count > MOST_WAYS)) return [];
    return (cases.length ? ways.slice(0, MOST_DRAWN) : ways).map((way, at) => {
      const cells = this.#open(way, []);
      this.lettering.begin([]);
      if (!cases.length) this.lettering.cells([...shade, ...dot]); // what they all agree on
      const words = [message("coach.way", { number: at + 1, total: count, cells })];
      return this.frame(words, "way", supposed(cells, true));
    });
  }
}
