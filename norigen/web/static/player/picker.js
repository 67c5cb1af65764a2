// The entry of a page of puzzles: the list from which one is chosen.

import { element, rove } from "../common/dom.js";
import { present } from "../common/present.js";
import { byId, labelOf, pageData, say, shieldFromDoubleTap, showState } from "./page.js";
import { pagePlayer } from "./shell.js";
import { load, loadProgress, save } from "./store.js";

const { puzzles } = pageData;
/** @type {Map<string, {tally: Element, list: Element, members: [number, HTMLElement][]}>} */
const groups = new Map(); // by set, size and grade
const player = pagePlayer({
  onChange: refresh,
  onNext: () => choose(nextUnsolved() ?? current),
  lookUp,
});
const lastOpen = `last:${puzzles[0].key}:${puzzles.length}`;
/** @param {number} at */
const numbered = (at) => say("picker.puzzle", { number: at + 1 });
let current = 0;

/** @type {Lookup} */
function lookUp(key) {
  const at = puzzles.findIndex((puzzle) => puzzle.key === key);
  return at < 0 ? undefined : { name: numbered(at), cells: puzzles[at].regions.length };
}

function nextUnsolved() {
  const onward = puzzles.map((_, at) => (current + 1 + at) % puzzles.length);
  return onward.find((at) => at !== current && !loadProgress(puzzles[at].key).done);
}

function refresh() {
  for (const { tally, members } of groups.values()) {
    let done = 0;
    for (const [at, button] of members) {
      const progress = loadProgress(puzzles[at].key);
      const label = say("list.comma", { first: numbered(at), second: labelOf(puzzles[at]) });
      showState(button, label, progress, at === current);
      button.tabIndex = at === current ? 0 : -1;
      done += Number(progress.done);
    }
    tally.textContent = say("picker.done", { done, total: members.length });
  }
  byId("next").hidden = nextUnsolved() === undefined;
}

/** Scroll the picker alone, as `scrollIntoView` would move the board off a phone's screen. */
function revealCurrent() {
  const picker = byId("picker");
  const box = picker.getBoundingClientRect();
  const { top, bottom } = present(
    picker.querySelector("[aria-current=true]"),
  ).getBoundingClientRect();
  if (top < box.top || bottom > box.bottom) picker.scrollTop += top - box.top - box.height / 2;
}

/** Open the puzzle that the address names, or else the one that was last open. */
function follow() {
  const asked = Number(location.hash.slice(1) || load(lastOpen).number) - 1;
  current = asked in puzzles ? asked : 0;
  player.open(puzzles[current], puzzles.length > 1 ? [numbered(current)] : []);
  if (location.hash) save(lastOpen, { number: current + 1 });
  if (puzzles.length > 1) revealCurrent();
}

/** @param {number} at */
function choose(at) {
  history.replaceState(null, "", `#${at + 1}`);
  follow();
  player.view.node.focus({ preventScroll: true });
  window.scrollTo(0, 0);
  shieldFromDoubleTap();
}

/** @type {(puzzle: Puzzle, at: number) => void} */
function addButton(puzzle, at) {
  const label = [puzzle.set, labelOf(puzzle)].filter(Boolean).join(" · ");
  if (!groups.has(label)) {
    const group = { tally: element("small"), list: element("div"), members: [] };
    const heading = element("h3", `${label} `);
    heading.append(group.tally);
    byId("picker").append(heading, group.list);
    groups.set(label, group);
  }
  const button = element("button", String(at + 1), { type: "button", class: "pick" });
  if (puzzle.level) {
    button.dataset.level = "·".repeat(puzzle.level);
    button.title = say("player.level", { level: puzzle.level });
  }
  button.addEventListener("click", () => choose(at));
  const { list, members } = present(groups.get(label));
  list.append(button);
  members.push([at, button]);
}

if (puzzles.length > 1) {
  byId("picker").append(element("h2", say("picker.title")));
  byId("picker").setAttribute("aria-label", say("picker.title"));
  rove(byId("picker"), 6);
  puzzles.forEach(addButton);
} else {
  byId("picker").remove();
}
window.addEventListener("hashchange", follow);
follow();
