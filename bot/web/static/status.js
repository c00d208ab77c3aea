/** What stands around the felt: the title, figures, clock, note, toolbar and the stock's count. */

import { withTimes } from "./countdown.js";
import { fitNote } from "./floating-note.js";
import { holdBack } from "./guard.js";
import { byId, fill, make, makeButton, page } from "./page.js";
import { pressed, STOCK } from "./piles.js";

/** @import {Ask, Board, Banner} from "./types.js" */
/** @import {Game} from "./game.js" */

let ticker = 0;

/**
 * @param {Board} board
 * @param {(ask: Ask) => void} send
 */
export function showStatus({ theme, title, figures, clock, prompts, lesson }, send) {
  showTheme(theme);
  byId("banner").classList.toggle("lesson", lesson);
  byId("title").textContent = title;
  fill(byId("figures"), figures, () => figures.map((figure) => make("span", "", figure)));
  const offered = byId("prompts");
  if (fill(offered, prompts, () => prompts.map((one) => makeButton(one, send)))) holdBack(offered);
  const since = performance.now();
  const tick = () => {
    const passed = Math.min((performance.now() - since) / 1000, clock?.runs_for ?? 0);
    byId("clock").textContent = clock ? duration(clock.seconds + passed) : "";
  };
  clearInterval(ticker);
  if (clock?.runs_for) ticker = window.setInterval(tick, 500);
  tick();
}

/**
 * @param {Banner} banner
 * @param {() => void} open What a tap on it does.
 */
export function showBanner({ parts, panel, ask }, open) {
  const strip = byId("banner");
  const acts = Boolean(panel || ask);
  strip.hidden = !parts.length;
  if (fill(strip, acts, () => [make(acts ? "button" : "p")])) holdBack(strip);
  const line = /** @type {HTMLElement} */ (strip.firstElementChild);
  line.onclick = acts ? open : null;
  fill(line, parts, () => parts.map((part) => make("bdi", "", ...withTimes(part))));
}

/** @param {string} text */
export function showNote(text) {
  byId("note").replaceChildren(...withTimes(text));
  fitNote();
}

/**
 * The parts that follow the queue, and so change before the server answers.
 * @param {Game} game
 * @param {HTMLElement} stock
 */
export function showTools({ board, position, open, waiting }, stock) {
  if (!board) return;
  const works = new Set(board.tools);
  if (open && position.taps !== board.taps) {
    works[position.taps > 0 ? "add" : "delete"]("undo");
    works[position.taps < board.taps ? "add" : "delete"]("redo");
  }
  for (const button of byId("tools").querySelectorAll("button")) {
    button.ariaDisabled = String(!works.has(button.id));
    button.ariaBusy = String(waiting.some(({ ask }) => ask.do === button.id));
  }
  const count = position.piles[STOCK].length;
  const turns = !count && pressed(position, board.draw) !== null;
  stock.classList.toggle("full", count > 0);
  stock.style.backgroundPosition = turns ? page.sheet.recycle : page.sheet.places[STOCK];
  const mark = /** @type {HTMLElement} */ (stock.firstElementChild);
  mark.dataset.text = count ? String(count) : turns ? board.recycle_cost : "";
}

/** @param {string} theme The cards keep their old art until the new has come. */
async function showTheme(theme) {
  const { dataset } = document.documentElement;
  if (dataset.cards && dataset.theme === theme) return;
  dataset.theme = theme;
  if (dataset.cards) {
    const sheet = Object.assign(new Image(), { src: `cards/${theme}.webp` });
    await sheet.decode().catch(() => {});
  }
  dataset.cards = dataset.theme;
}

/** @param {number} seconds */
function duration(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  /** @param {number} n */
  const two = (n) => String(n).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}
