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

export function inWords(day, parts) {
  return asDate(day).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}
