// The entry of the daily site: it chooses the day and the puzzle, and loads them.

import { element, rove } from "../common/dom.js";
import { present } from "../common/present.js";
import { byId, pageData, say, shieldFromDoubleTap, showState, stateOf } from "../player/page.js";
import { pagePlayer } from "../player/shell.js";
import { loadProgress } from "../player/store.js";
import { showMonth, showRecords } from "./calendar.js";
import { addDays, daysBetween, localToday, longDate, weekday } from "./dates.js";
import { listenToShare } from "./share.js";
import { clockTime, Timer } from "./timer.js";

const RETRY_MINUTES = 5; // between checks, while today's puzzle is not published yet
const PATIENCE_SECONDS = 3; // to wait for a fresh list of days before using the page's own
const SLOW_SECONDS = 1; // before the page says that a puzzle is loading
const HUNG_SECONDS = 15; // before the page says that loading failed, though it may still succeed
const timer = new Timer();
const player = pagePlayer({
  onChange: refresh,
  onNext: () => visit(present(shown).day, nextUnsolved()),
  lookUp,
  moreResult,
});
/** @type {Published} */
let published = pageData.days;
/** @type {Place | null} */
let wanted = null; // the day and puzzle that the address asks for
/** @type {Place | null} */
let shown = null; // the day and puzzle on the board
let month = ""; // the calendar's month, as YYYY-MM
let trouble = ""; // a notice about a bad address, or about slow or failed loading
let failed = false; // whether loading the wanted puzzle failed
let misled = false; // whether the address names a puzzle that does not exist
let checked = ""; // the visitor's date when the list of days was last loaded
let offered = ""; // the newest day that the visitor has opened, or that was there on arrival

/** The published days up to the visitor's own date. */
function openDays() {
  const today = localToday();
  return new Map(Object.entries(published).filter(([day]) => day <= today));
}
/** The latest day that can be played, or "" if there is none yet. */
const newest = () => [...openDays().keys()].at(-1) ?? "";
/** The last day, up to the visitor's own date, on which a puzzle was due. */
function lastDue() {
  let day = localToday();
  while (pageData.daysOff.includes(weekday(day))) day = addDays(day, -1);
  return day;
}
const openMonths = () => [...new Set([...openDays().keys()].map((day) => day.slice(0, 7)))];

const unique = () => Math.random().toString(36).slice(2); // added to an address to get past caches

/**
 * Run one of the site's scripts, which leaves its data on its own element. Scripts are used because
 * a page that is opened from a folder cannot fetch.
 * @type {(src: string) => Promise<HTMLScriptElement & {puzzle?: Puzzle, days?: Published}>}
 */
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

/**
 * What visitors call a puzzle. A day's only puzzle usually has no name.
 * @param {Listing} [listing]
 */
const nameOf = (listing) => listing?.label ?? listing?.name;

/** @type {Lookup} */
function lookUp(key) {
  for (const [day, listings] of Object.entries(published)) {
    const listing = listings.find((each) => each.key === key);
    if (!listing) continue;
    const { puzzle } = player.game ?? {};
    const name = [longDate(day), nameOf(listing)].filter(Boolean).join(" · ");
    return { name, cells: puzzle?.key === key ? puzzle.regions.length : undefined };
  }
}

/** @param {string} day */
const statesOf = (day) => (published[day] ?? []).map(({ key }) => stateOf(loadProgress(key)));

/**
 * A day opens on its first unfinished puzzle that has marks, or else on its first solved one.
 * @param {string} day
 */
function opening(day) {
  const states = statesOf(day);
  return Math.max(0, states.indexOf(states.includes("begun") ? "begun" : "solved"));
}

function nextUnsolved() {
  if (!shown) return undefined;
  const { day, at: current } = shown;
  const states = statesOf(day);
  const onward = states.map((_, step) => (current + 1 + step) % states.length);
  return onward.find((at) => at !== current && states[at] !== "solved");
}

const shownListings = () => (shown && published[shown.day]) ?? [];

/** What the site now lists in the place of the puzzle on the board. */
const shownListing = () => (shown ? shownListings()[shown.at] : undefined);

/** Whether the site no longer has the puzzle that is on the board. */
const outdated = () => player.game !== null && shownListing()?.key !== player.game.puzzle.key;

function showTabs() {
  const tabs = shownListings().map((listing, at) => {
    const here = at === shown?.at;
    const attributes = { role: "tab", "aria-selected": here, tabindex: here ? 0 : -1 };
    const name = nameOf(listing) ?? say("picker.puzzle", { number: at + 1 });
    const tab = element("button", name, { ...attributes, class: "pick" });
    showState(tab, name, loadProgress(listing.key), here);
    tab.addEventListener("click", () => visit(present(shown).day, at));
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
  byId("earlier").toggleAttribute("disabled", month === openMonths()[0]);
  byId("later").toggleAttribute("disabled", month === openMonths().at(-1));
  byId("today").hidden = (shown?.day ?? "") === newest();
  byId("fresh").hidden = !outdated() && (!offered || offered === newest());
  byId("retry").hidden = !failed;
  byId("more").hidden = !month;
  byId("next").hidden = nextUnsolved() === undefined;
  byId("share-again").hidden = !player.game?.solved;
  const overdue = shown?.day === newest() && newest() < lastDue();
  const count = overdue ? daysBetween(newest(), localToday()) : 0;
  const change = shownListing() ? "loading.replaced" : "loading.withdrawn";
  const notice =
    trouble || (outdated() && say(change)) || (count ? say("site.stale", { count }) : "");
  if (byId("notice").textContent === notice) return;
  byId("notice").textContent = notice;
  // Trouble answers something that the visitor asked for, so it must be seen even on a short screen.
  if (trouble) byId("notices").scrollIntoView({ block: "nearest" });
}

/**
 * The address is a date, and after a slash the number of one of its puzzles. Either may be missing,
 * and is then taken from `meant`, or else is the newest day and its `opening`.
 * @param {Place | null} [meant]
 * @returns {{address: string, place?: Place}} `place` is absent if there is no such puzzle.
 */
function addressed(meant) {
  const address = new URLSearchParams(`a=${location.hash.slice(1)}`).get("a") ?? "";
  const [date, number, ...rest] = address.split("/");
  const day = date || meant?.day || newest();
  const at = number ? Number(number) - 1 : meant && day === meant.day ? meant.at : opening(day);
  return { address, place: !rest.length && openDays().get(day)?.[at] ? { day, at } : undefined };
}

/**
 * The notice for an address that cannot be opened. A link from a time zone ahead may just be early.
 * @param {string} address
 */
function whyNotOpen(address) {
  const [day] = address.split("/");
  return Object.hasOwn(published, day) && day > localToday()
    ? say("site.ahead", { date: longDate(day) })
    : say("site.no-such-day", { asked: address.slice(0, 40) });
}

/**
 * Load a puzzle, and show a notice if that is slow or fails.
 * @param {Place} place
 */
async function puzzleAt(place) {
  const { file, stamp } = published[place.day][place.at];
  const src = `days/${encodeURIComponent(file)}.js?${stamp}${failed ? unique() : ""}`;
  const report = (/** @type {boolean} */ failure) => {
    if (wanted !== place) return;
    failed = failure;
    trouble = say(failed ? "site.failed" : "loading.slow", { date: longDate(place.day) });
    refresh();
  };
  if (failed) report(false);
  const reports = [
    setTimeout(report, SLOW_SECONDS * 1000, false),
    setTimeout(report, HUNG_SECONDS * 1000, true),
  ];
  const { puzzle } = await loaded(src);
  reports.forEach(clearTimeout);
  if (!puzzle) report(true);
  return puzzle;
}

/**
 * Open the puzzle that the address asks for.
 * @param {Place | null} [meant]
 */
async function follow(meant) {
  const { address, place: known } = addressed(meant);
  const place = known ?? { day: newest(), at: opening(newest()) };
  if (!place.day) {
    trouble = say("site.starts", { date: longDate(Object.keys(published)[0]) });
    return refresh();
  }
  wanted = place;
  month = place.day.slice(0, 7);
  history.replaceState(place, "");
  const listings = published[place.day];
  const listing = listings[place.at];
  const puzzle = await puzzleAt(place);
  if (wanted !== place || !puzzle) return;
  [shown, failed, misled] = [place, false, !known];
  if (!offered || place.day === newest()) offered = newest();
  trouble = known ? "" : whyNotOpen(address);
  if (puzzle.key !== listing.key) {
    // The file is newer than this page's list of days.
    if (stateOf(loadProgress(listing.key))) trouble ||= say("loading.replaced");
    listing.key = puzzle.key;
  }
  player.open(puzzle, [longDate(place.day), listings.length > 1 ? "" : nameOf(listing)]);
}

/** @param {Place} place */
const numberInAddress = ({ day, at }) => (published[day]?.length > 1 ? `/${at + 1}` : "");

/**
 * The newest day has no date in its address, so that a bookmark of it stays the newest.
 * @param {string} day
 * @param {number} [at]
 */
async function visit(day, at = opening(day)) {
  const chosen = at > 0 || at !== opening(day);
  const address = `#${day === newest() ? "" : day}${chosen ? numberInAddress({ day, at }) : ""}`;
  const same = day === wanted?.day && at === wanted.at;
  history[same ? "replaceState" : "pushState"](null, "", address);
  shieldFromDoubleTap();
  window.scrollTo(0, 0);
  await follow({ day, at });
  player.view.node.focus({ preventScroll: true });
}

/** Reload the list of days, since the page may be cached or have been open since yesterday. */
async function catchUp() {
  const { days } = await loaded(`days.js?${unique()}`);
  if (days) [published, checked] = [days, localToday()];
  if (!shown || shown !== wanted) return follow(shown && wanted);
  if (misled && addressed().place) return follow();
  // Another puzzle of the day may have come or gone before this one.
  const at = shownListings().findIndex(({ key }) => key === player.game?.puzzle.key);
  if (at >= 0) shown.at = at;
  refresh();
}

/**
 * Check for new days once on each date, and regularly while today's puzzle is missing. The wait is
 * always short, because timers stand still while a device sleeps.
 */
function keepWatch() {
  const now = new Date();
  const midnight = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  const untilTomorrow = midnight.getTime() - now.getTime() + 1000;
  setTimeout(keepWatch, Math.min(untilTomorrow, RETRY_MINUTES * 60_000));
  if (checked !== localToday() || newest() < lastDue()) catchUp();
}

const timeTaken = () => timer.seconds !== null && byId("timed").checked && clockTime(timer.seconds);

function moreResult() {
  const time = timeTaken();
  const facts = [time && say("result.time", { time }), byId("streak").textContent];
  return facts.filter(Boolean).join(" · ");
}

function resultText() {
  const [{ mistakes, hints }, place] = [present(player.game), present(shown)];
  const facts = [
    byId("caption").textContent,
    shownListings().length > 1 && nameOf(shownListing()),
    timer.replay && say("site.replay"),
    timeTaken(),
    say("player.mistakes", { count: mistakes }),
    hints && say("site.hints", { count: hints }),
  ];
  const { protocol, origin, pathname } = location;
  const home = pageData.url || (protocol === "file:" ? "" : origin + pathname);
  const link = home && `${home}#${place.day}${numberInAddress(place)}`;
  return [`${document.title} ✓`, facts.filter(Boolean).join(" · "), link].join("\n").trim();
}

for (const [id, step] of Object.entries({ earlier: -1, later: 1 })) {
  byId(id).addEventListener("click", () => {
    month = openMonths()[openMonths().indexOf(month) + step] ?? month;
    refresh();
  });
}
byId("today").addEventListener("click", () => visit(newest()));
byId("fresh").addEventListener("click", () => {
  if (shown && outdated() && shownListing()) visit(shown.day, shown.at);
  else visit(newest());
});
byId("retry").addEventListener("click", () => {
  shieldFromDoubleTap();
  follow(wanted);
});
rove(byId("tabs"), 1);
listenToShare(resultText, (text) => player.tell(text));
window.addEventListener("popstate", ({ state }) => follow(state));
window.addEventListener("online", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
setTimeout(() => wanted || follow(), PATIENCE_SECONDS * 1000);
keepWatch();
