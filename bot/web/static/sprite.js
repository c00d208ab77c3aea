/** One of the 52 cards on the felt: its picture, and how it slides and turns over. */

import { backCell } from "./device.js";
import { lessMotion, make, page } from "./page.js";

/** @import {Card} from "./types.js" */
/** @import {Box} from "./layout.js" */

const EASE = "cubic-bezier(.2, .7, .3, 1)";
const FLIP_MS = 180;
const IN_THE_AIR = 200;

export class Sprite {
  art = make("span", "art");
  // The button is only the uncovered part, so a screen reader's touch finds the card it names.
  button = make("button", "card", this.art);
  /** @type {Card | null} */
  card = null;
  pile = 0;
  index = 0;
  /** @type {Box} */
  box = { x: 0, y: 0, width: 0, height: 0 };
  held = false;
  #at = "";
  #layer = 0;
  #cell = backCell();
  /** @type {Animation[]} */
  #flight = [];
  /** @type {Animation | undefined} */
  #flip;

  constructor() {
    this.button.type = "button";
    this.button.tabIndex = -1;
    this.art.style.backgroundPosition = this.#cell;
  }

  /**
   * Go to its box, from wherever it is seen now.
   * @param {number | null} delay In milliseconds. Null jumps there.
   */
  settle(delay) {
    const { x, y, width, height, scale } = this.box;
    const { style } = this.button;
    style.width = `${width}px`;
    style.height = `${height}px`;
    style.setProperty("--scale", String(scale));
    if (this.held) return;
    const [from, layer] = [this.#at, this.#layer];
    this.#at = `${x}px ${y}px`;
    this.#layer = this.index + 1;
    style.zIndex = String(this.#layer);
    if (from === this.#at && delay !== null) return;
    const seenAt = this.#flying ? getComputedStyle(this.button).translate : from;
    this.#land();
    style.translate = this.#at;
    if (delay === null || !from || lessMotion.matches) return;
    const [fromX = 0, fromY = 0] = seenAt.split(" ").map(Number.parseFloat);
    const distance = Math.hypot(x - fromX, y - fromY);
    const duration = Math.min(130 + distance * 0.35, 300);
    const timing = { duration, delay, easing: EASE, fill: /** @type {const} */ ("backwards") };
    this.#flight = [this.button.animate({ translate: [seenAt, this.#at] }, timing)];
    // A card that only closes up stays under its neighbours.
    if (this.button.dataset.pile !== String(this.pile) || layer >= IN_THE_AIR) {
      const high = IN_THE_AIR + this.index;
      const zIndex = [layer, high, high];
      this.#flight.push(this.button.animate({ zIndex, offset: [0, 0.001, 1] }, timing));
    }
  }

  /**
   * Follow the pointer.
   * @param {number} x
   * @param {number} y
   */
  carry(x, y) {
    this.#land();
    this.#at = `${x}px ${y}px`;
    this.#layer = 2 * IN_THE_AIR + this.index;
    this.button.style.translate = this.#at;
    this.button.style.zIndex = String(this.#layer);
  }

  /**
   * @param {string} cell Of the card sheet.
   * @param {number | null} delay As for `settle`.
   */
  show(cell, delay) {
    const [before, after] = [this.#cell, cell];
    const turns = page.sheet.backs.includes(before) !== page.sheet.backs.includes(after);
    this.#cell = cell;
    if (before === after) return;
    this.#flip?.cancel();
    this.art.style.backgroundPosition = after;
    if (!turns || delay === null || lessMotion.matches) return;
    const frames = {
      scale: ["1 1", "0 1.06", "0 1.06", "1 1"],
      backgroundPosition: [before, before, after, after],
      offset: [0, 0.4, 0.4, 1],
    };
    this.#flip = this.art.animate(frames, { duration: FLIP_MS, delay, fill: "backwards" });
  }

  get #flying() {
    return this.#flight[0]?.playState === "running";
  }

  #land() {
    for (const animation of this.#flight.splice(0)) animation.cancel();
  }
}

/** @param {Element} element A card that can't do what was asked. */
export function shake(element) {
  const frames = lessMotion.matches
    ? { opacity: [1, 0.6, 1] }
    : { translate: ["0", "-7%", "6%", "-4%", "0"] };
  element.animate(frames, 240);
}
