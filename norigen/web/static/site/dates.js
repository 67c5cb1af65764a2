// Dates are YYYY-MM-DD text. Sums on them are done in UTC, where every day is as long.
const asDate = (day) => new Date(`${day}T00:00:00Z`);
const asText = (date) => date.toISOString().slice(0, 10);

/** The visitor's own calendar date. */
export function localToday() {
  const now = new Date();
  return asText(new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())));
}

/**
 * @param {string} day
 * @param {number} count
 */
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

/**
 * @param {string} day
 * @param {string} later
 */
export const daysBetween = (day, later) => (Date.parse(later) - Date.parse(day)) / 86_400_000;

/** The page's language if the browser has its dates in the right script, or else British. */
function dateLocale() {
  const { lang } = document.documentElement;
  if (!/^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?$/i.test(lang) || lang === "en") return "en-GB";
  const { locale } = new Intl.DateTimeFormat([lang, "en-GB"]).resolvedOptions();
  const script = (tag) => new Intl.Locale(tag).maximize().script;
  return script(locale) === script(lang) ? locale : "en-GB";
}

// The month's grid is Gregorian with these digits, whatever a language would choose for itself.
const AS_THE_GRID = { calendar: "gregory", numberingSystem: "latn", timeZone: "UTC" };

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} parts
 */
export const inWords = (day, parts) =>
  asDate(day).toLocaleDateString(dateLocale(), { ...parts, ...AS_THE_GRID });

/** @param {string} day */
export function longDate(day) {
  const text = inWords(day, { day: "numeric", month: "long", year: "numeric" });
  // French writes the first of the month as an ordinal, which browsers do not.
  return /^fr\b/.test(dateLocale()) ? text.replace(/^1(?=\s)/, "1er") : text;
}
