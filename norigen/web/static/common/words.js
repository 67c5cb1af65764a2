/** @typedef {(id: string, args?: Record<string, any>, show?: (value: any) => string) => string} Say */

const PLURAL_CYCLE = 100; // past its first hundred, every language's plural forms repeat

/** A phrase's words, with their placeholders. */
function wording(entry, count = 1) {
  if (typeof entry === "string") return entry;
  const place = count < 2 * PLURAL_CYCLE ? count : PLURAL_CYCLE + (count % PLURAL_CYCLE);
  return entry.forms[entry.by[place]];
}

/**
 * Gives `say`, which words a phrase with its arguments, each of which `show` turns into text.
 * @param {Record<string, string | {forms: string[], by: string}>} words
 * @returns {Say}
 */
export const sayer =
  (words) =>
  (id, args = {}, show = String) =>
    wording(words[id], args.count).replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, name) =>
      name ? show(args[name]) : brace[0],
    );

/** A puzzle's size and grade. */
export const labelWith = (say, { grade, width, height }) => say(`book.${grade}`, { width, height });

const MOST_NAMED = 4;
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"; // I and O pass for a line and a dot

/** Messages in words, as Python's `Voice` says them. `say` is as in `words.js`. */
export class Speech {
  constructor(puzzle, say) {
    this.puzzle = puzzle;
    this.say = say;
  }

  part({ id, args = {} }) {
    return this.say(id, args, (value) => this.#argument(value));
  }

  /** Some messages, each as a whole sentence. */
  sentences(messages) {
    const capital = (text) =>
      /^r\d/.test(text) ? text : text.replace(/^./, (c) => c.toUpperCase());
    const texts = messages.map((message) => capital(this.part(message)));
    return this.#listed(texts, "coach.then", "coach.then");
  }

  cell(cell) {
    const { width } = this.puzzle;
    return this.say("cell.name", { row: Math.floor(cell / width) + 1, column: (cell % width) + 1 });
  }

  cells(cells, last) {
    const names = cells.map((cell) => this.cell(cell));
    return this.#listed(names, last);
  }

  regions(numbers) {
    if (numbers.length > MOST_NAMED) return this.say("regions.many", { count: numbers.length });
    const cells = numbers.map((number) => this.puzzle.regions.indexOf(number));
    return this.part({ id: cells.length > 1 ? "regions.at" : "region.at", args: { cells } });
  }

  #listed(items, last = "list.and", between = "list.comma") {
    const joined = (id) => (first, second) => this.say(id, { first, second });
    if (items.length < 2) return items.join("");
    return joined(last)(items.slice(0, -1).reduce(joined(between)), items.at(-1));
  }

  #argument(value) {
    if (typeof value !== "object") return String(value);
    if (Array.isArray(value)) return this.cells(value);
    if (value.id) return this.part(value);
    if (value.regions) return this.regions(value.regions);
    if (value.any) return this.cells(value.any, "list.or");
    return this.#listed(value.all.map(this.part, this), "list.clauses", "list.clauses");
  }
}

/** As Python's `Lettering`: a cell gets the next letter when it is first named, and keeps it. */
export class Lettering extends Speech {
  named = new Map(); // the letters of the picture that is being told
  #letters = new Map();
  #about = [];

  constructor(puzzle, say, grey) {
    super(puzzle, say);
    this.grey = grey;
  }

  /** Start a picture that is about some cells, the most telling first. */
  begin(about) {
    this.named = new Map();
    this.#about = about;
  }

  cell(cell) {
    const { size } = this.#letters;
    const turn = Math.floor(size / LETTERS.length);
    const next = LETTERS[size % LETTERS.length] + (turn ? turn + 1 : "");
    if (!this.#letters.has(cell)) this.#letters.set(cell, next);
    this.named.set(cell, this.#letters.get(cell));
    return this.#letters.get(cell);
  }

  /** Any but the grey one goes by one of its cells, if possible one that has a letter. */
  regions(numbers) {
    if (numbers.length === 1 && numbers[0] === this.grey) return this.say("tell.grey");
    const { regions } = this.puzzle;
    const known = [
      ...this.named.keys(),
      ...this.#about,
      ...this.#letters.keys(),
      ...regions.keys(),
    ];
    const cells = numbers.map((number) => known.find((cell) => regions[cell] === number));
    return this.part({ id: `tell.region${cells.length > 1 ? "s" : ""}-of`, args: { cells } });
  }
}
