import { byId, element, pageData, showState } from "./dom.js";
import { Player } from "./player.js";
import { loadProgress } from "./store.js";

const { puzzles } = pageData;
const groups = new Map(); // by size and grade: a tally, a list of buttons and their puzzles
const player = new Player(refresh);
let current = 0;

function nextUnsolved() {
  const onward = puzzles.map((_, at) => (current + 1 + at) % puzzles.length);
  return onward.find((at) => at !== current && !loadProgress(puzzles[at].key).done);
}

function refresh() {
  for (const { tally, members } of groups.values()) {
    let done = 0;
    for (const [at, button] of members) {
      const progress = loadProgress(puzzles[at].key);
      showState(button, `Puzzle ${at + 1}, ${puzzles[at].label}`, progress, at === current);
      done += progress.done;
    }
    tally.textContent = `${done} of ${members.length} done`;
  }
  byId("next").hidden = nextUnsolved() === undefined;
}

/** Scroll the picker alone, as `scrollIntoView` would move the board off a phone's screen. */
function revealCurrent() {
  const picker = byId("picker");
  const box = picker.getBoundingClientRect();
  const { top, bottom } = picker.querySelector("[aria-current=true]").getBoundingClientRect();
  if (top < box.top || bottom > box.bottom) picker.scrollTop += top - box.top - box.height / 2;
}

function follow() {
  const asked = Number(location.hash.slice(1)) - 1;
  current = asked in puzzles ? asked : 0;
  const { label } = puzzles[current];
  player.open(puzzles[current], puzzles.length > 1 ? `Puzzle ${current + 1} · ${label}` : label);
  if (puzzles.length > 1) revealCurrent();
}

function choose(at) {
  history.replaceState(null, "", `#${at + 1}`);
  follow();
  player.view.node.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

function addButton({ label }, at) {
  if (!groups.has(label)) {
    const group = { tally: element("small"), list: element("div"), members: [] };
    const heading = element("h3", `${label} `);
    heading.append(group.tally);
    byId("picker").append(heading, group.list);
    groups.set(label, group);
  }
  const button = element("button", at + 1, { type: "button", class: "pick" });
  button.addEventListener("click", () => choose(at));
  groups.get(label).list.append(button);
  groups.get(label).members.push([at, button]);
}

if (puzzles.length > 1) {
  byId("picker").append(element("h2", "Puzzles"));
  puzzles.forEach(addButton);
} else {
  byId("picker").remove();
}
byId("next").addEventListener("click", () => {
  byId("solved").close();
  choose(nextUnsolved());
});
window.addEventListener("hashchange", follow);
follow();
