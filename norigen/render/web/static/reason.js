import { byId } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

function shape(tag, kind, attributes, text = "") {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.setAttribute("class", kind);
  made.textContent = text;
  return made;
}

/** What a case or trial shows at each press: its supposition, each link, and its failure. */
export function framesOf(step, branch) {
  const { shade = [], dot = [], forced = [], chain = [], fails, why } = branch;
  const marks = (cells, shaded, label) => cells.map((cell) => ({ cell, shaded, label }));
  let ghosts = [...marks(shade, true, "?"), ...marks(dot, false, "?"), ...marks(forced, false, "")];
  const frames = [];
  const add = (words, more) => {
    const withheld = [...step.writes, ...ghosts.map(({ cell }) => cell)];
    frames.push({ words, ghosts, withheld, given: step.given, ...more });
  };
  if (chain.length) {
    const id = shade.length ? "walk.suppose-shaded" : "walk.suppose-dot";
    add((speech) => speech.sentence({ id, args: { cells: [...shade, ...dot] } }));
  }
  chain.forEach((link, at) => {
    ghosts = [...ghosts, ...marks(link.shade, true, at + 1), ...marks(link.dot, false, at + 1)];
    add((speech) => speech.concluded(link.why, link.shade, link.dot, "would"));
  });
  add((speech) => speech.sentence(why), { fails });
  return frames;
}

/** Draw a step, or one frame of it, over the board, in the signs of the walkthrough. */
export function drawReason(puzzle, step = {}, frame = {}) {
  const { ghosts = [], fails = [], given = [] } = frame;
  const place = (cell) => [cell % puzzle.width, Math.floor(cell / puzzle.width)];
  const within = (regions) =>
    puzzle.regions.flatMap((n, cell) => (regions.includes(n) ? cell : []));
  const square =
    (kind, inset, side = 1 - 2 * inset) =>
    (cell) => {
      const [x, y] = place(cell);
      return shape("rect", kind, { x: x + inset, y: y + inset, width: side, height: side });
    };
  const label = (kind, x, y, text) => shape("text", kind, { x: 100 * x, y: 100 * y }, text);
  const hatch = (cell) => {
    const [x, y] = place(cell);
    return shape("path", "hatch", { d: `M${x} ${y + 0.5}l.5-.5m.5 0l-1 1m.5 0l.5-.5` });
  };
  const ghost = ({ cell, shaded, label: text }) => {
    const [x, y] = place(cell);
    const round = { cx: x + 0.5, cy: y + 0.5, r: text === "" ? 0.14 : 0.26 };
    const body = shaded ? square("ghost shade", 0.16)(cell) : shape("circle", "ghost", round);
    return [body, label("number", x + 0.5, y + 0.5, text)];
  };
  const failure = (cell) => {
    const [x, y] = place(cell);
    const disc = shape("circle", "fails", { cx: x + 0.79, cy: y + 0.21, r: 0.19 });
    return [disc, label("bang", x + 0.79, y + 0.21, "!")];
  };
  const layers = {
    ground: [
      ...within([step.region]).map(square("tint", 0)),
      ...within(step.others ?? []).map(hatch),
    ],
    reason: [
      ...given.map(square("premise", 0.07, 0.19)),
      ...ghosts.flatMap(ghost),
      ...fails.flatMap(failure),
    ],
  };
  for (const [id, shapes] of Object.entries(layers)) {
    byId(id).setAttribute("viewBox", `0 0 ${puzzle.width} ${puzzle.height}`);
    byId(id).replaceChildren(...shapes);
  }
}
