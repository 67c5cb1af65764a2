// The entry of the setter's editor: it holds the drawing, and keeps every part in step with it.
import { element, shortcutOf, targetOf } from "../../web/static/common/dom.js";
import { sayer } from "../../web/static/common/words.js";
import { Assistant } from "./assist.js";
import { EditorBoard } from "./board.js";
import { boardRoot, byId, onClick, tell } from "./dom.js";
import { Draft, openPuzzle } from "./draft.js";
import { freed, gridOf, repaired, resize, same } from "./drawing.js";
import { listenToFiles } from "./files.js";
import { Findings } from "./findings.js";
import { listenToTestPlay } from "./play.js";
import { stop } from "./requests.js";
import { listenToKeys, listenToPointer } from "./strokes.js";

const TOP_LEVEL = 5;
const SIDES = /** @type {const} */ (["width", "height"]);
const TOOLS = {
  paint: "Drag from a free cell for a new region, or from a region to extend it.",
  lines: "Drag along lines to draw or remove borders. Tap a free area to make it a region.",
  erase: "Drag across cells to free them.",
  lock: "Tap a region to lock or unlock it. Strokes, Suggest and Complete leave it alone.",
};
// The button that each key presses, alone and with Ctrl.
/** @type {Record<string, string>} */
const KEYS = {
  p: "paint",
  l: "lines",
  e: "erase",
  k: "lock",
  a: "answer",
  ",": "earlier",
  ".": "later",
};
/** @type {Record<string, string>} */
const CTRL_KEYS = { z: "undo", y: "redo", s: "save" };

export class Editor {
  /** @type {Tool} */
  tool = "paint";
  /** @type {Drawing | null} */
  #stroke = null; // the drawing as it would be if the stroke ended now
  /** @type {Layout | null} */
  #grid = null; // the grid that the findings are about

  /**
   * @param {ShadowData} data
   * @param {Opened} opened
   */
  constructor(data, opened) {
    const say = sayer(data.words);
    this.file = opened.file;
    this.draft = new Draft(opened);
    this.board = new EditorBoard(boardRoot("drawing", data), say);
    this.findings = new Findings(this);
    this.assistant = new Assistant(this);
    listenToPointer(this, this.board.view);
    listenToKeys(this, this.board.view);
    listenToFiles(this, opened);
    listenToTestPlay(this, data, say);
    this.#listen();
    this.#catchUp();
    if (opened.listed > Math.max(opened.count, opened.number)) {
      tell("The list of puzzles also has an unsaved drawing that is not in the file.");
    }
  }

  get drawing() {
    return this.draft.timeline.now;
  }

  get mirror() {
    return byId("mirror").value;
  }

  /**
   * Whether a paste is meant for the editor, and not for a field or a dialog.
   * @param {Event} event
   */
  hears(event) {
    const target = targetOf(event);
    return !document.querySelector("dialog[open]") && !target.matches?.("[type=number]");
  }

  /** @param {Drawing | null} drawing */
  preview(drawing) {
    this.#stroke = drawing;
    this.dropPreview();
    this.#showBoard();
  }

  /** Take a suggested move off the board. */
  dropPreview() {
    this.assistant.move = null;
    this.assistant.show();
  }

  finishStroke() {
    if (this.#stroke) this.change(this.#stroke);
  }

  /**
   * @param {Drawing} drawing
   * @param {Analysis} [analysis] its analysis, if that is already known
   */
  change(drawing, analysis) {
    this.draft.timeline.push(drawing);
    this.#changed();
    if (analysis) this.findings.ask(analysis);
  }

  #changed() {
    this.draft.keep();
    this.#catchUp();
  }

  #catchUp() {
    this.#stroke = null;
    tell();
    this.assistant.forget();
    this.#showSize();
    const grid = gridOf(this.drawing);
    if (same(grid, this.#grid)) return this.show();
    this.#grid = grid;
    this.findings.ask();
  }

  #showSize() {
    for (const side of SIDES) byId(side).value = String(this.drawing[side]);
  }

  /** @param {HTMLInputElement} field the field that was changed */
  #resize(field) {
    const [width, height] = SIDES.map((side) => byId(side).valueAsNumber);
    const { valid } = field.validity;
    const resized = valid && resize(this.drawing, width, height);
    if (resized) return this.change(resized);
    this.#showSize();
    if (valid) tell("That size would cut a locked region. Unlock it first.");
    else tell(`A side must be a whole number from ${field.min} to ${field.max}.`);
  }

  #showBoard() {
    const { move } = this.assistant;
    byId("drawing").toggleAttribute("stroking", Boolean(this.#stroke));
    if (move) this.board.show(repaired(this.drawing, move), { moved: move.cells });
    else this.board.show(this.#stroke ?? this.drawing, this.findings.picture());
  }

  show() {
    this.#showBoard();
    this.findings.show();
    this.assistant.show();
    const { timeline, unsaved } = this.draft;
    byId("undo").classList.toggle("spent", !timeline.past.length);
    byId("redo").classList.toggle("spent", !timeline.future.length);
    byId("test").disabled = !this.findings.reasoning?.puzzle;
    byId("file").textContent = this.file ? `${this.file}${unsaved ? " (not saved)" : ""}` : "";
    for (const tool in TOOLS) byId(tool).setAttribute("aria-pressed", String(tool === this.tool));
    byId("tip").textContent = this.assistant.move
      ? "This is a preview. Accept, Save or Share keeps it."
      : TOOLS[this.tool];
  }

  #listen() {
    for (const tool in TOOLS) {
      onClick(tool, () => {
        this.tool = /** @type {Tool} */ (tool);
        this.show();
      });
    }
    for (const way of /** @type {const} */ (["undo", "redo"])) {
      onClick(way, () => {
        this.draft.timeline[way]();
        this.#changed();
      });
    }
    onClick("clear", () => this.change(freed(this.drawing)));
    onClick("stop", () => {
      stop();
      this.findings.giveUp();
      this.show();
      tell("Stopped.");
    });
    for (const field of SIDES.map((side) => byId(side))) {
      field.addEventListener("change", () => this.#resize(field));
    }
    document.addEventListener("keydown", (event) => {
      if (event.altKey || document.querySelector("dialog[open]")) return;
      const withCtrl = event.ctrlKey || event.metaKey;
      if (!withCtrl && targetOf(event).matches("[type=number], select")) return;
      const id = (withCtrl ? CTRL_KEYS : KEYS)[shortcutOf(event)];
      if (!id) return;
      event.preventDefault();
      byId(id === "undo" && event.shiftKey ? "redo" : id).click();
    });
    this.draft.follow(() => this.#catchUp());
  }
}

for (let level = 1; level <= TOP_LEVEL; level++) {
  for (const id of ["reason-level", "aim"]) {
    byId(id).append(element("option", `level ${level}`, { value: level }));
  }
}
openPuzzle().then(
  (opened) => new Editor(JSON.parse(byId("data").textContent), opened),
  (error) => tell(error.message),
);
