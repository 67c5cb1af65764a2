import { addDays, inWords, localToday, weekday } from "./dates.js";
import { byId, element, pageData, showState } from "./dom.js";
import { Player } from "./player.js";
import { loadProgress } from "./store.js";

const FULL_DATE = { day: "numeric", month: "long", year: "numeric" };
const published = Object.keys(pageData.days).sort();
const player = new Player(refresh);
let wanted = null;
let shown = null;
let month = null;

const isPublished = (day) => Object.hasOwn(pageData.days, day);
const today = () => (isPublished(localToday()) ? localToday() : published.at(-1));
const puzzleOf = (day) => pageData.days[day][0];
const isDone = (day) => loadProgress(puzzleOf(day).key).done;

/** A day that is published ahead of the visitor's own waits for its turn. */
const openDays = () => published.filter((day) => day <= today());
const openMonths = () => [...new Set(openDays().map((day) => day.slice(0, 7)))];

/** Solved days in a row, counted back from today, or from the day before while today is unsolved. */
function streak() {
  const days = openDays().reverse();
  if (!isDone(days[0])) days.shift();
  const gap = days.findIndex((day) => !isDone(day));
  return gap < 0 ? days.length : gap;
}

function dayCell(day) {
  const number = Number(day.slice(8));
  if (!isPublished(day) || day > today()) return element("span", number, { "aria-hidden": true });
  const button = element("button", number, { type: "button", class: "pick", "data-date": day });
  showState(button, inWords(day, FULL_DATE), loadProgress(puzzleOf(day).key), day === shown);
  button.addEventListener("click", () => visit(day));
  return button;
}

function refresh() {
  const first = `${month}-01`;
  const cells = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"].map((name) =>
    element("b", name, { "aria-hidden": true }),
  );
  for (let day = first; day.startsWith(month); day = addDays(day, 1)) cells.push(dayCell(day));
  cells[7].style.gridColumnStart = weekday(first) + 1;
  byId("days").replaceChildren(...cells);
  const name = inWords(first, { month: "long", year: "numeric" });
  if (byId("month").textContent !== name) byId("month").textContent = name;
  byId("streak").textContent = `Streak: ${streak()}`;
  byId("earlier").disabled = month === openMonths()[0];
  byId("later").disabled = month === openMonths().at(-1);
  byId("today").hidden = shown === today();
}

function follow() {
  const asked = location.hash.slice(1);
  const day = openDays().includes(asked) ? asked : today();
  wanted = day;
  month = day.slice(0, 7);
  refresh();
  const { file, stamp } = puzzleOf(day);
  const script = element("script", "", { src: `days/${file}.js?${stamp}` });
  const arrive = () => {
    script.remove();
    if (day !== wanted) return;
    if (script.puzzle) {
      shown = day;
      player.open(script.puzzle, `${inWords(day, FULL_DATE)} · ${script.puzzle.label}`);
    } else {
      byId("message").textContent = `The puzzle of ${inWords(day, FULL_DATE)} could not be loaded.`;
    }
  };
  script.addEventListener("load", arrive);
  script.addEventListener("error", arrive);
  document.head.append(script);
}

/** Today has no date in its address, so that a bookmark of it stays today. */
function visit(day) {
  history.replaceState(null, "", day === today() ? "#" : `#${day}`);
  follow();
  player.view.node.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

for (const [id, step] of Object.entries({ earlier: -1, later: 1 })) {
  byId(id).addEventListener("click", () => {
    month = openMonths()[openMonths().indexOf(month) + step] ?? month;
    refresh();
  });
}
byId("today").addEventListener("click", () => visit(today()));
window.addEventListener("hashchange", follow);
document.addEventListener("visibilitychange", refresh);
follow();
