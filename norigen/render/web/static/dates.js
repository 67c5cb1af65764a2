// Dates are YYYY-MM-DD text. Sums on them are done in UTC, where every day is as long.
const asDate = (day) => new Date(`${day}T00:00:00Z`);
const asText = (date) => date.toISOString().slice(0, 10);

/** The visitor's own calendar date. */
export function localToday() {
  const now = new Date();
  return asText(new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())));
}

export function addDays(day, count) {
  const date = asDate(day);
  date.setUTCDate(date.getUTCDate() + count);
  return asText(date);
}

/** Monday is 0. */
export const weekday = (day) => (asDate(day).getUTCDay() + 6) % 7;

export const daysBetween = (day, later) => (asDate(later) - asDate(day)) / 86_400_000;

export function inWords(day, parts) {
  const { lang } = document.documentElement;
  const known = /^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?$/i.test(lang) && lang !== "en";
  return asDate(day).toLocaleDateString(known ? lang : "en-GB", { ...parts, timeZone: "UTC" });
}

export const longDate = (day) => inWords(day, { day: "numeric", month: "long", year: "numeric" });
