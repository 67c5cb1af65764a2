// Turns phrases and messages into text in the page's language.
import { present } from "./present.js";

const PLURAL_CYCLE = 100; // past its first hundred, every language's plural forms repeat

/**
 * A phrase's text for a count, with its placeholders still in it.
 * @type {(entry: Wording, count: number) => string}
 */
function wording(entry, count) {
  if (typeof entry === "string") return entry;
  const place = count < 2 * PLURAL_CYCLE ? count : PLURAL_CYCLE + (count % PLURAL_CYCLE);
  return entry.forms[Number(entry.by[place])];
}

/**
 * Makes `say`, which fills in a phrase. Its `show` turns each argument into text.
 * @type {(words: Record<string, Wording>) => Say}
 */
export const sayer =
  (words) =>
  (id, args = {}, show = String) =>
    wording(words[id], Number(args.count ?? 1)).replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, name) =>
      name ? show(args[name]) : brace[0],
    );

/**
 * A puzzle's size and grade.
 * @type {(say: Say, puzzle: Size & {grade: string}) => string}
 */
export const labelWith = (say, { grade, width, height }) => say(`book.${grade}`, { width, height });

const MOST_NAMED = 4; // a longer list of regions is only counted
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"; // I and O would look like a line and a dot

/** Puts messages into words, as Python's `Voice` does. Cells are named by their coordinates. */
export class Speech {
  /**
   * @param {Layout} puzzle
   * @param {Say} say
   */
  constructor(puzzle, say) {
    this.puzzle = puzzle;
    this.say = say;
  }

  /** @type {(message: Message) => string} */
  part({ id, args }) {
    return this.say(id, args, (value) => this.#argument(value));
  }

  /**
   * Each message as a whole sentence.
   * @param {Message[]} messages
   */
  sentences(messages) {
    /** @param {string} text */
    const capital = (text) =>
      /^r\d/.test(text) ? text : text.replace(/^./, (c) => c.toUpperCase());
    const texts = messages.map((message) => capital(this.part(message)));
    return this.#listed(texts, "coach.then", "coach.then");
  }

  /** @param {number} cell */
  cell(cell) {
    const { width } = this.puzzle;
    return this.say("cell.name", { row: Math.floor(cell / width) + 1, column: (cell % width) + 1 });
  }

  /** @type {(cells: Cells, last?: string) => string} */
  cells(cells, last) {
    const names = cells.map((cell) => this.cell(cell));
    return this.#listed(names, last);
  }

  /** @type {(numbers: number[]) => string} */
  regions(numbers) {
    if (numbers.length > MOST_NAMED) return this.say("regions.many", { count: numbers.length });
    const cells = numbers.map((number) => this.puzzle.regions.indexOf(number));
    return this.part({ id: cells.length > 1 ? "regions.at" : "region.at", args: { cells } });
  }

  /** @type {(items: string[], last?: string, between?: string) => string} */
  #listed(items, last = "list.and", between = "list.comma") {
    /** @type {(id: string) => (first: string, second: string) => string} */
    const joined = (id) => (first, second) => this.say(id, { first, second });
    if (items.length < 2) return items.join("");
    return joined(last)(items.slice(0, -1).reduce(joined(between)), items[items.length - 1]);
  }

  /** @type {(value: Argument) => string} */
  #argument(value) {
    if (typeof value !== "object") return String(value);
    if (Array.isArray(value)) return this.cells(value);
    if ("id" in value) return this.part(value);
    if ("regions" in value) return this.regions(value.regions);
    if ("any" in value) return this.cells(value.any, "list.or");
    return this.#listed(value.all.map(this.part, this), "list.clauses", "list.clauses");
  }
}

/** Names cells by letters, as Python's `Lettering` does. A cell keeps the first letter it gets. */
export class Lettering extends Speech {
  named = new Map(); // the letters that the current picture uses
  #letters = new Map();
  /** @type {Cells} */
  #about = [];

  /**
   * @param {Layout} puzzle
   * @param {Say} say
   * @param {number} [grey]
   */
  constructor(puzzle, say, grey) {
    super(puzzle, say);
    this.grey = grey;
  }

  /**
   * Start a picture that is about these cells, the most important first.
   * @param {Cells} about
   */
  begin(about) {
    this.named = new Map();
    this.#about = about;
  }

  /** @type {(cell: number) => string} */
  cell(cell) {
    const { size } = this.#letters;
    const turn = Math.floor(size / LETTERS.length);
    const next = LETTERS[size % LETTERS.length] + (turn ? turn + 1 : "");
    if (!this.#letters.has(cell)) this.#letters.set(cell, next);
    this.named.set(cell, this.#letters.get(cell));
    return this.#letters.get(cell);
  }

  /**
   * A region that is not grey is named by one of its cells, if possible one that has a letter.
   * @type {(numbers: number[]) => string}
   */
  regions(numbers) {
    if (numbers.length === 1 && numbers[0] === this.grey) return this.say("tell.grey");
    const { regions } = this.puzzle;
    const known = [
      ...this.named.keys(),
      ...this.#about,
      ...this.#letters.keys(),
      ...regions.keys(),
    ];
    const cells = numbers.map((number) => present(known.find((cell) => regions[cell] === number)));
    return this.part({ id: `tell.region${cells.length > 1 ? "s" : ""}-of`, args: { cells } });
  }
}
