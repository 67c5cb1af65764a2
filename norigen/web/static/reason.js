import { DOT, SHADE } from "./rules.js";

const SVG = "http://www.w3.org/2000/svg";

function shape(tag, kind, attributes, text = "") {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.setAttribute("class", kind);
  made.textContent = text;
  return made;
}

/** Draw a frame's supposed marks and letters over a board that shows `marks`. */
export function drawReason(layer, { width, height }, marks, { ghosts = [], letters = new Map() }) {
  const place = (cell) => [cell % width, Math.floor(cell / width)];
  const ghost = ({ cell, shaded }) => {
    const [x, y] = place(cell);
    const square = { x: x + 0.15, y: y + 0.15, width: 0.7, height: 0.7, rx: 0.1 };
    const round = { cx: x + 0.5, cy: y + 0.5, r: letters.has(cell) ? 0.34 : 0.13 };
    return shaded ? shape("rect", "ghost shade", square) : shape("circle", "ghost", round);
  };
  const letter = ([cell, text]) => {
    const [x, y] = place(cell).map((at) => 100 * at + (marks[cell] === DOT ? 36 : 50));
    const kind = { [SHADE]: "on-shade", [DOT]: "by-dot" }[marks[cell]] ?? "";
    return shape("text", `${kind} ${text.length > 1 ? "long" : ""}`, { x, y }, text);
  };
  layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
  layer.replaceChildren(...ghosts.map(ghost), ...[...letters].map(letter));
}
