import { cellName } from "./rules.js";
import { say } from "./words.js";

const MOST_NAMED = 4;

function listed(items, last = "list.and", between = "list.comma") {
  const joined = (id) => (first, second) => say(id, { first, second });
  if (items.length < 2) return items.join("");
  return joined(last)(items.slice(0, -1).reduce(joined(between)), items.at(-1));
}

/** Messages in words, as Python's `Voice` says them. Given a `step`, its regions go by their look. */
export class Speech {
  constructor(puzzle, step = null) {
    this.puzzle = puzzle;
    this.step = step;
  }

  cells(cells, last) {
    return listed(this.#names(cells), last);
  }

  part({ id, args = {} }) {
    return say(id, args, (value) => this.#argument(value));
  }

  sentence(message) {
    const text = this.part(message);
    return /^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  }

  /** A reason and what follows from it. `mood` is `so`, or `would` within a trial. */
  concluded(reason, shade, dot, mood = "so") {
    const marks = shade.length && dot.length ? "both" : shade.length ? "shade" : "dot";
    return this.sentence({ id: `${mood}.${marks}`, args: { reason, shade, dot } });
  }

  #names(cells) {
    return cells.map((cell) => cellName(this.puzzle, cell));
  }

  #regions(numbers) {
    const { region, others = [] } = this.step ?? {};
    if (numbers.length === 1 && numbers[0] === region) return say("coach.tinted");
    if (String(numbers) === String(others)) return say("coach.hatched", { count: others.length });
    if (numbers.length > MOST_NAMED) return say("regions.many", { count: numbers.length });
    const cells = this.cells(numbers.map((number) => this.puzzle.regions.indexOf(number)));
    return say(numbers.length > 1 ? "regions.at" : "region.at", { cells });
  }

  #argument(value) {
    if (typeof value !== "object") return String(value);
    if (Array.isArray(value)) return this.cells(value);
    if (value.id) return this.part(value);
    if (value.regions) return this.#regions(value.regions);
    if (value.any) return this.cells(value.any, "list.or");
    if (value.all) return listed(value.all.map(this.part, this), "list.clauses", "list.clauses");
    const choices = value.choices.map((cells) => this.#names(cells).join("+"));
    return listed(choices, "list.or");
  }
}
