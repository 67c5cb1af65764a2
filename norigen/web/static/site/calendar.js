import { element } from "../common/dom.js";
import { byId, labelOf, say, showState } from "../player/page.js";
import { bestTimes, loadProgress } from "../player/store.js";
import { addDays, inWords, longDate, weekday } from "./dates.js";
import { clockTime } from "./timer.js";

const A_MONDAY = "2024-01-01";

/**
 * A day is solved once any of its puzzles is.
 * @param {Listing[]} listings
 */
function progressOf(listings) {
  const each = listings.map(({ key }) => loadProgress(key));
  return { done: each.some(({ done }) => done), marks: each.map(({ marks }) => marks).join("") };
}

/** @param {Days} days */
export function showRecords(days) {
  const marks = [...days.values()].map((each) => (progressOf(each).done ? "1" : "0")).join("");
  const runs = marks.split("0").map(({ length }) => length);
  // While the newest day is unsolved, the streak up to the day before still stands.
  byId("streak").textContent = say("site.streak", { count: runs.at(-1) || (runs.at(-2) ?? 0) });
  const times = Object.entries(bestTimes()).flatMap(([kind, seconds]) => {
    const [, width, height, grade] = kind.match(/^(\d+)x(\d+)-(easy|medium|hard|beyond)$/) ?? [];
    if (!grade) return [];
    const label = labelOf({ width: Number(width), height: Number(height), grade });
    return say("site.best-time", { label, time: clockTime(seconds) });
  });
  const lines = [
    say("site.solved", { count: marks.replaceAll("0", "").length }),
    say("site.best-streak", { count: Math.max(...runs) }),
    ...times,
  ];
  byId("records").replaceChildren(...lines.map((line) => element("li", line)));
}

/**
 * @param {string} month
 * @param {Days} days
 * @param {string | undefined} shown
 * @param {(day: string) => void} visit
 */
export function showMonth(month, days, shown, visit) {
  const first = `${month}-01`;
  /** @type {HTMLElement[]} */
  const cells = Array.from({ length: 7 }, (_, at) =>
    element("b", inWords(addDays(A_MONDAY, at), { weekday: "short" }), { "aria-hidden": true }),
  );
  for (let day = first; day.startsWith(month); day = addDays(day, 1)) {
    const [number, date] = [Number(day.slice(8)), day];
    const listings = days.get(date);
    if (listings) {
      const button = element("button", String(number), {
        type: "button",
        class: "pick",
        "data-date": date,
      });
      showState(button, longDate(date), progressOf(listings), date === shown);
      button.addEventListener("click", () => visit(date));
      cells.push(button);
    } else {
      cells.push(element("span", String(number), { "aria-hidden": true }));
    }
  }
  cells[7].style.gridColumnStart = String(weekday(first) + 1);
  byId("days").replaceChildren(...cells);
  const name = inWords(first, { month: "long", year: "numeric" });
  if (byId("month").textContent !== name) byId("month").textContent = name;
}
