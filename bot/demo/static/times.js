// Discord's timestamps, such as <t:1798185600:R>.
import { make } from "./dom.js";
import { chosen } from "./state.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 31_557_600],
  ["month", 2_629_800],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/**
 * @param {Date} date
 * @param {string} style One of Discord's letters.
 */
export function timestamp(date, style) {
  const time = make("time", { dateTime: date.toISOString() });
  time.title = date.toLocaleString(chosen.locale, STYLES.F);
  time.textContent =
    style === "R" ? fromNow(date) : date.toLocaleString(chosen.locale, STYLES[style]);
  // A screen reader would otherwise read out every tick.
  if (style === "R") Object.assign(time, { className: "relative", ariaLive: "off" });
  return time;
}

/** @param {Date} date */
function fromNow(date) {
  const seconds = (date.getTime() - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(chosen.locale).format(Math.round(seconds / size), unit);
}

export function refreshRelativeTimes() {
  for (const time of document.querySelectorAll("time")) {
    if (time.className !== "relative") continue;
    const words = fromNow(new Date(time.dateTime));
    if (time.textContent !== words) time.textContent = words;
  }
}
