// Dates are YYYY-MM-DD text. Arithmetic is done in UTC, where all days have the same length.

/** @param {string} day */
const asDate = (day) => new Date(`${day}T00:00:00Z`);
/** @param {Date} date */
const asText = (date) => date.toISOString().slice(0, 10);

/** The visitor's own calendar date. */
export function localToday() {
  const now = new Date();
  return asText(new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())));
}

/** @type {(day: string, count: number) => string} */
export function addDays(day, count) {
  const date = asDate(day);
  date.setUTCDate(date.getUTCDate() + count);
  return asText(date);
}

/**
 * Monday is 0.
 * @param {string} day
 */
export const weekday = (day) => (asDate(day).getUTCDay() + 6) % 7;

/** @type {(day: string, later: string) => number} */
export const daysBetween = (day, later) => (Date.parse(later) - Date.parse(day)) / 86_400_000;

/** The page's language if the browser has its dates in the right script, or else British English. */
function dateLocale() {
  const { lang } = document.documentElement;
  if (!/^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?$/i.test(lang) || lang === "en") return "en-GB";
  const { locale } = new Intl.DateTimeFormat([lang, "en-GB"]).resolvedOptions();
  /** @param {string} tag */
  const script = (tag) => new Intl.Locale(tag).maximize().script;
  return script(locale) === script(lang) ? locale : "en-GB";
}

// Dates must match the month's grid, which is Gregorian with Latin digits in every language.
const AS_THE_GRID = { calendar: "gregory", numberingSystem: "latn", timeZone: "UTC" };

/** @type {(day: string, parts: Intl.DateTimeFormatOptions) => string} */
export const inWords = (day, parts) =>
  asDate(day).toLocaleDateString(dateLocale(), { ...parts, ...AS_THE_GRID });

/** @param {string} day */
export function longDate(day) {
  const text = inWords(day, { day: "numeric", month: "long", year: "numeric" });
  // French writes the first of the month as an ordinal, which browsers do not.
  return /^fr\b/.test(dateLocale()) ? text.replace(/^1(?=\s)/, "1er") : text;
}
