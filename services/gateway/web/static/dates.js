// A document's date, which the API gives as 1850-03-12, 1850/1859, ../1850 or c. 1850.

const POINT = /^(-?\d{4})(?:-(\d\d))?(?:-(\d\d))?/;
const MONTHS = new Intl.DateTimeFormat("en-GB", { month: "long", timeZone: "UTC" });

/** Its start and end, each as [year, month, day] or fewer, and null where it is open. */
function endsOf(date) {
  const ends = (date ?? "").replace("c. ", "").split("/");
  return [ends[0], ends.at(-1)].map((end) => POINT.exec(end)?.slice(1).filter(Boolean).map(Number) ?? null);
}

// JavaScript has a year 0, which is 1 BC.
const timeOf = (year, month, day) => new Date(0).setUTCFullYear(year < 0 ? year + 1 : year, month - 1, day);
const firstDay = ([year, month = 1, day = 1]) => timeOf(year, month, day);
const lastDay = ([year, month = 12, day]) => (day ? timeOf(year, month, day) : timeOf(year, month + 1, 0));

/** The times of its first and last day, or null if there is no date. An open end stops at the known one. */
export function daysOf(date) {
  const [start, end] = endsOf(date);
  return start || end ? [firstDay(start ?? end), lastDay(end ?? start)] : null;
}

const yearLabel = (year) => (year < 0 ? `${-year} BC` : year < 1000 ? `AD ${year}` : String(year));

export function yearOfTime(time) {
  const year = time.getUTCFullYear();
  return yearLabel(year > 0 ? year : year - 1);
}

// An early date in figures, such as 344-03, would look like a range of years.
function pointLabel([year, month, day]) {
  if (year < 1000) return [day, month && MONTHS.format(timeOf(2000, month, 1)), yearLabel(year)].filter(Boolean).join(" ");
  return [year, month, day].filter(Boolean).map((part) => String(part).padStart(2, "0")).join("-");
}

/** As a reader would write it: 1850–1859, not after 1850, 44 BC. */
export function dateLabel(date) {
  const [start, end] = endsOf(date);
  if (!(start || end) || date.includes("T")) return date;
  const about = date.startsWith("c. ") ? "c. " : "";
  if (!start) return `not after ${about}${pointLabel(end)}`;
  if (!end) return `not before ${about}${pointLabel(start)}`;
  return about + [...new Set([start, end].map(pointLabel))].join(start.length + end.length > 2 ? " to " : "–");
}

/** The years from the first of some dates to the last. */
export function years(dates) {
  const found = dates.flatMap(endsOf).filter(Boolean).map(([year]) => year);
  const range = found.length ? [Math.min(...found), Math.max(...found)] : [];
  return [...new Set(range)].map(yearLabel).join("–");
}
