// Opens the details of a puzzle when its card, its dot or its number is chosen.
import { present } from "../common/present.js";

/** @param {string} selector */
const find = (selector) => present(document.querySelector(selector));

/** @type {Record<string, [string, string, string, string, string[]]>} */
const puzzles = JSON.parse(find("#data").textContent ?? "");
const dialog = present(document.querySelector("dialog"));

/** @param {string} place */
function show(place) {
  const [title, kind, url, command, rows] = puzzles[place];
  find("#name").textContent = title;
  find("#kind").textContent = kind;
  find("#link").setAttribute("href", url);
  find("#replace code").textContent = command;
  find("#replace").toggleAttribute("hidden", !command);
  const cells = rows.flatMap((row, y) =>
    [...row].map((mark, x) => ({ mark, square: `M${x} ${y}h1v1h-1z` })),
  );
  const outlines = [
    cells.map(({ mark, square }) => (mark === "#" ? square : "")).join(""),
    cells.map(({ square }) => square).join(""),
    find(`.card[data-place="${place}"] path`).getAttribute("d") ?? "",
  ];
  find("#answer").setAttribute("viewBox", `0 0 ${rows[0].length} ${rows.length}`);
  for (const [at, path] of [...find("#answer").children].entries()) {
    path.setAttribute("d", outlines[at]);
  }
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const chosen = target instanceof Element ? target.closest("[data-place]") : null;
  const place = chosen?.getAttribute("data-place");
  if (place && puzzles[place]) show(place);
});
