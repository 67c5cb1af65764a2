import { showMonth, showRecords } from "./calendar.js";
import { daysBetween, localToday, longDate } from "./dates.js";
import { element, rove } from "./dom.js";
import { byId, pageData, say } from "./page.js";
import { listenToShare } from "./share.js";
import { pagePlayer } from "./shell.js";
import { loadProgress } from "./store.js";
import { clockTime, Timer } from "./timer.js";

const RETRY_MINUTES = 5; // while the visitor's day is not published yet
const PATIENCE_SECONDS = 3; // for a fresh list of days, before the page goes by its own
const timer = new Timer();
const player = pagePlayer(refresh);
let published = pageData.days;
let wanted = null; // the day and puzzle that the address asks for
let shown = null;
let month = null;
let trouble = ""; // with the address, or with loading what it asks for
let offered = null; // the newest day, as of the last time that a puzzle was opened

/** A day that is published ahead of the visitor's own waits for its turn. */
function openDays() {
  const today = localToday();
  return new Map(Object.entries(published).filter(([day]) => day <= today));
}
const newest = () => [...openDays().keys()].at(-1);
const openMonths = () => [...new Set([...openDays().keys()].map((day) => day.slice(0, 7)))];

/** A script of the site's, which a page that is opened from a folder cannot fetch. */
function loaded(src) {
  return new Promise((resolve) => {
    const script = element("script", "", { src });
    script.onload = script.onerror = () => {
      script.remove();
      resolve(script);
    };
    document.head.append(script);
  });
}

function showTabs() {
  const listings = published[shown?.day] ?? [];
  const tabs = listings.map(({ name, key }, at) => {
    const here = at === shown.at;
    const attributes = { role: "tab", "aria-selected": here, tabindex: here ? 0 : -1 };
    const tab = element("button", name ?? say("picker.puzzle", { number: at + 1 }), attributes);
    tab.dataset.state = loadProgress(key).done ? "solved" : "";
    tab.addEventListener("click", () => visit(shown.day, at));
    return tab;
  });
  byId("tabs").replaceChildren(...(tabs.length > 1 ? tabs : []));
}

function refresh() {
  timer.watch(player.game);
  const days = openDays();
  if (month) showMonth(month, days, shown?.day, visit);
  showRecords(days);
  showTabs();
  document.body.classList.toggle("empty", !player.game);
  byId("calendar").hidden = !month;
  byId("earlier").disabled = month === openMonths()[0];
  byId("later").disabled = month === openMonths().at(-1);
  byId("today").hidden = shown?.day === newest();
  byId("fresh").hidden = !offered || offered === newest();
  byId("share-again").hidden = !player.game?.solved;
  const count = shown && shown.day === newest() ? daysBetween(shown.day, localToday()) : 0;
  const notice = trouble || (count ? say("site.stale", { count }) : "");
  if (byId("notice").textContent !== notice) byId("notice").textContent = notice;
}

/**
 * The address is a date, and after a slash the number of one of its puzzles. Either may be missing.
 * With no date it means the newest day, or `meant` if that is given.
 */
async function follow(meant) {
  const address = new URLSearchParams(`a=${location.hash.slice(1)}`).get("a");
  const [date, number = 1, ...rest] = address.split("/");
  const day = date || meant || newest();
  const known = !rest.length && openDays().get(day)?.[number - 1];
  const place = known ? { day, at: number - 1 } : { day: newest(), at: 0 };
  if (!place.day) {
    trouble = say("site.starts", { date: longDate(Object.keys(published)[0]) });
    return refresh();
  }
  wanted = place;
  month = place.day.slice(0, 7);
  history.replaceState(place, "");
  const listings = published[place.day];
  const { file, stamp, name } = listings[place.at];
  const { puzzle } = await loaded(`days/${encodeURIComponent(file)}.js?${stamp}`);
  if (wanted !== place) return;
  if (!puzzle) {
    trouble = say("site.failed", { date: longDate(place.day) });
    return refresh();
  }
  shown = place;
  offered = newest();
  trouble = known ? "" : say("site.no-such-day", { asked: address.slice(0, 40) });
  player.open(puzzle, [longDate(place.day), listings.length > 1 ? "" : name]);
}

/** The newest day has no date in its address, so that a bookmark of it stays the newest. */
async function visit(day, at = 0) {
  const address = `#${day === newest() ? "" : day}${at ? `/${at + 1}` : ""}`;
  const same = day === wanted?.day && at === wanted.at;
  history[same ? "replaceState" : "pushState"](null, "", address);
  window.scrollTo(0, 0);
  await follow();
  player.view.node.focus({ preventScroll: true });
}

/** The page may come from a cache, or have been open since yesterday. */
async function catchUp() {
  const { days } = await loaded(`days.js?${Math.random().toString(36).slice(2)}`);
  published = days ?? published;
  if (shown && shown === wanted) refresh();
  else await follow(shown && wanted.day);
}

function keepWatch() {
  const now = new Date();
  const midnight = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  const retry = newest() === localToday() ? Infinity : RETRY_MINUTES * 60_000;
  setTimeout(() => catchUp().then(keepWatch), Math.min(midnight - now + 1000, retry));
}

function resultText() {
  const facts = [
    byId("caption").textContent,
    published[shown.day]?.length > 1 && published[shown.day][shown.at]?.name,
    timer.seconds !== null && byId("timed").checked && clockTime(timer.seconds),
    say("player.mistakes", { count: player.game.mistakes }),
    player.game.hints && say("site.hints", { count: player.game.hints }),
  ];
  const home = pageData.url || (location.protocol === "file:" ? "" : location.href.split("#")[0]);
  return [`${document.title} ✓`, facts.filter(Boolean).join(" · "), home].join("\n").trim();
}

for (const [id, step] of Object.entries({ earlier: -1, later: 1 })) {
  byId(id).addEventListener("click", () => {
    month = openMonths()[openMonths().indexOf(month) + step] ?? month;
    refresh();
  });
}
for (const id of ["today", "fresh"]) byId(id).addEventListener("click", () => visit(newest()));
rove(byId("tabs"), 1);
listenToShare(resultText, (text) => player.tell(text));
window.addEventListener("popstate", ({ state }) => follow(state?.day));
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
setTimeout(() => wanted || follow(), PATIENCE_SECONDS * 1000);
catchUp().then(keepWatch);
