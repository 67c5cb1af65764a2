// The shared board, with what only a setter sees drawn on it.
import { BoardView } from "../../web/static/board/board.js";
import { DOT, OPEN, SHADE } from "../../web/static/common/rules.js";
import { drawnCells } from "./drawing.js";

/** @type {Look[]} */
const LOOKS = [
  "free",
  "locked",
  "solver",
  "unsorted",
  "conflict",
  "undecided",
  "studied",
  "because",
  "moved",
];

export class EditorBoard {
  /**
   * @param {Root} root
   * @param {Say} say
   */
  constructor(root, say) {
    this.view = new BoardView(root, say);
    this.view.node.removeAttribute("aria-describedby");
    this.walls = /** @type {Element} */ (this.view.byId("borders").cloneNode(true));
    this.walls.id = "walls";
    this.view.byId("surface").append(this.walls);
  }

  /** @type {(drawing: Drawing, picture: Picture) => void} */
  show(drawing, picture) {
    const { width, height, regions, locked, walls } = drawing;
    const marks = regions.map(() => OPEN);
    for (const cell of picture.shade ?? []) marks[cell] = SHADE;
    for (const cell of picture.dot ?? []) marks[cell] = DOT;
    // A new size replaces the cells, and with them the one that has the focus.
    const hasFocus = () => this.view.node.matches(":focus-within");
    const hadFocus = hasFocus();
    this.view.build({ ...drawing, key: "drawing", tint: drawnCells(drawing) });
    if (hadFocus && !hasFocus()) this.view.select(0, true);
    this.view.paint(marks.join(""), { hinted: new Set(picture.hinted) });
    const free = [...regions.keys()].filter((cell) => regions[cell] === null);
    for (const look of LOOKS) {
      const cells = new Set({ ...picture, free, locked }[look]);
      for (const [cell, node] of this.view.cells.entries()) {
        node.classList.toggle(look, cells.has(cell));
      }
    }
    for (const [cell, node] of this.view.cells.entries()) {
      node.dataset.level = String(picture.levels?.get(cell) ?? "");
    }
    /** @param {Wall} wall */
    const line = ([one, other]) => {
      const cell = Math.max(one, other);
      const upright = Math.abs(one - other) !== width;
      return `M${cell % width} ${Math.floor(cell / width)}${upright ? "v1" : "h1"}`;
    };
    this.walls.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.walls.children[0].setAttribute("d", walls.map(line).join(""));
  }
}
