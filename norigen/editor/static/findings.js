// What the server has found about the drawing: the verdict, forced cells, rivals and the walk.
import { element } from "../../web/static/common/dom.js";
import { byId, counted, onClick, tell } from "./dom.js";
import { gridOf } from "./drawing.js";
import { CallError, stop, work } from "./requests.js";

const VERDICTS = {
  open: "Possible so far",
  none: "No solution",
  multiple: "Several solutions",
  unique: "Unique",
  waiting: "Analysing…",
  unknown: "Not analysed",
};
/** @param {Marking} marking */
const marked = ({ shade, dot }) => [...shade, ...dot];
/** @type {(text: string, mark: string) => Cells} */
const cellsWith = (text, mark) => [...text].flatMap((each, cell) => (each === mark ? [cell] : []));

export class Findings {
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {Reasoning | null} */
  reasoning = null;
  #waiting = false;
  #asked = 0;
  #place = -1; // an index into the rival solutions and then the steps; -1 shows all forced cells

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    byId("reason-level").addEventListener("change", () => this.ask(this.analysis));
    byId("answer").addEventListener("change", () => this.#go(-1));
    onClick("retry", () => this.ask(this.analysis));
    onClick("earlier", () => this.#go(this.#place - 1));
    onClick("later", () => this.#go(this.#place + 1));
    onClick("overview", () => this.#go(-1));
  }

  /**
   * Ask the server again. Pass the `analysis` if it still holds, so that only the reasoning is
   * redone.
   * @param {Analysis | null} [analysis]
   */
  async ask(analysis = null) {
    stop("analyse", "reason");
    const asked = ++this.#asked;
    const drawing = gridOf(this.editor.drawing);
    const level = Number(byId("reason-level").value) || null;
    /**
     * Store and show a result, unless a newer question has been asked.
     * @param {{analysis?: Analysis | null, reasoning?: Reasoning | null}} news
     */
    const take = (news) => {
      if (asked !== this.#asked) return false;
      Object.assign(this, news);
      this.editor.show();
      return true;
    };
    [this.#waiting, this.#place] = [true, -1];
    take({ analysis, reasoning: null });
    try {
      analysis ??= await work("analyse", { drawing });
      if (take({ analysis }) && analysis && analysis.verdict !== "none") {
        take({ reasoning: await work("reason", { drawing, level }) });
      }
    } catch (error) {
      const isGone = error instanceof CallError && error.gone;
      if (!isGone) tell(/** @type {Error} */ (error).message);
    }
    if (asked === this.#asked) this.#waiting = false;
    take({});
  }

  /** Stop waiting for the server's replies. */
  giveUp() {
    this.#asked++;
    this.#waiting = false;
  }

  get #rivals() {
    return this.analysis?.verdict === "multiple" ? this.analysis.solutions : [];
  }

  get #steps() {
    return this.reasoning?.steps ?? [];
  }

  /** How many rivals and steps the arrows lead through. */
  get #stops() {
    return this.#rivals.length + this.#steps.length;
  }

  /** @param {number} place */
  #go(place) {
    this.#place = Math.max(-1, Math.min(place, this.#stops - 1));
    this.editor.dropPreview();
    this.editor.show();
  }

  /** @returns {Picture} */
  picture() {
    const { analysis, reasoning } = this;
    if (!analysis) return {};
    const { shade, dot, conflict, verdict } = analysis;
    const undecided = verdict === "multiple" ? analysis.undecided : [];
    const rival = this.#rivals[this.#place];
    if (rival) return { shade: cellsWith(rival, "#"), undecided };
    const at = this.#place - this.#rivals.length;
    if (at >= 0) {
      const [done, step] = [this.#steps.slice(0, at + 1), this.#steps[at]];
      return {
        shade: done.flatMap((each) => each.shade),
        dot: done.flatMap((each) => each.dot),
        hinted: marked(step),
        because: step.because,
        studied: step.region,
      };
    }
    if (!byId("answer").checked) return { conflict, undecided };
    if (!reasoning) return { shade, dot, conflict, undecided, unsorted: marked(analysis) };
    const reached = new Set(marked(reasoning));
    const solver = marked(analysis).filter((cell) => !reached.has(cell));
    return { shade, dot, undecided, solver, levels: this.#hardest() };
  }

  /** The first cell of each of a finished puzzle's hardest steps, with that step's level. */
  #hardest() {
    const top = Math.max(2, ...this.#steps.map((step) => step.level));
    const steps = this.analysis?.verdict === "unique" ? this.#steps : [];
    return new Map(steps.filter((step) => step.level === top).map((s) => [marked(s)[0], top]));
  }

  #detail() {
    const { analysis, reasoning } = this;
    if (!analysis) return "";
    const { verdict, undecided, conflict } = analysis;
    const { regions } = this.editor.drawing;
    if (verdict === "none") {
      if (!conflict.length) return "No shading obeys the rules.";
      const one = new Set(conflict.map((cell) => regions[cell])).size === 1;
      return `The red ${one ? "region cannot hold" : "regions cannot each hold"} two shaded cells.`;
    }
    if (regions.every((region) => region === null)) return "Drag across cells to draw a region.";
    const free = regions.filter((region) => region === null).length;
    const forced = marked(analysis).length;
    const beyond = reasoning ? forced - marked(reasoning).length : 0;
    const { level, grade, effort } = reasoning ?? {};
    const facts = {
      open: [`${forced} forced`, `${free} free`],
      multiple: [`${counted(undecided.length, "cell")} undecided`],
      unique: [level && `Level ${level}`, grade, effort && `effort ${effort}`],
    }[verdict];
    return [...facts, beyond && `${beyond} solver only`].filter(Boolean).join(" · ");
  }

  show() {
    const verdict = this.analysis?.verdict ?? (this.#waiting ? "waiting" : "unknown");
    byId("status").dataset.verdict = verdict;
    byId("verdict").textContent = VERDICTS[verdict];
    byId("detail").textContent = this.#detail();
    byId("retry").hidden = this.#waiting || Boolean(this.reasoning) || verdict === "none";
    this.#showWalk();
  }

  #showWalk() {
    const [rivals, steps, place] = [this.#rivals, this.#steps, this.#place];
    const at = place - rivals.length;
    const step = steps[at];
    const atLeast = this.analysis?.counted ? "" : "at least ";
    let label = counted(steps.length, "step");
    if (rivals.length) label = `${atLeast}${rivals.length} rivals, ${label}`;
    if (step) label = `Step ${at + 1} of ${steps.length}`;
    else if (place >= 0) label = `Rival ${place + 1} of ${atLeast}${rivals.length}`;
    byId("position").textContent = label;
    byId("technique").textContent = step ? `${step.technique} · level ${step.level}` : "";
    byId("why").textContent = step?.text ?? "";
    byId("overview").classList.toggle("spent", place < 0);
    byId("earlier").classList.toggle("spent", place < 0);
    byId("later").classList.toggle("spent", place >= this.#stops - 1);
    const bars = steps.map(({ level, technique }, number) => {
      const title = `Step ${number + 1}: ${technique}, level ${level}`;
      const bar = element("span", "", { title, "aria-current": number === at });
      bar.style.setProperty("--level", String(level));
      bar.addEventListener("click", () => this.#go(rivals.length + number));
      return bar;
    });
    byId("profile").replaceChildren(...bars);
  }
}
