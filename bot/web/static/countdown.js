/** Times in the server's text, shown as "in 5 minutes" and kept up to date. */

import { make, page } from "./page.js";

// The server puts a time, in seconds, between two of these.
const MARK = "\u0001";
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

let ahead = 0;

/** @param {number} now The server's time, since a phone's clock may be wrong. */
export function setClock(now) {
  ahead = now - Date.now() / 1000;
}

/** @param {string} text */
export function withTimes(text) {
  return text.split(MARK).map((part, n) => {
    if (n % 2 === 0) return part;
    const time = make("time");
    time.dateTime = new Date(Number(part) * 1000).toISOString();
    time.ariaLive = "off";
    count(time);
    return time;
  });
}

/** @param {HTMLTimeElement} time */
function count(time) {
  const left = (Date.parse(time.dateTime) - Date.now()) / 1000 - ahead;
  const [unit, size] = UNITS.find(([, each]) => Math.abs(left) >= 2 * each) ?? ["second", 1];
  const format = new Intl.RelativeTimeFormat(page.language, { style: "short" });
  time.textContent = format.format(Math.round(left / size), unit);
}

setInterval(() => document.querySelectorAll("time").forEach(count), 1000);
