/** Playing by keys, and by a screen reader's clicks. The felt is one tab stop, with a cursor. */

import { COLUMNS, pileOf, STOCK } from "./piles.js";

/** @import {Spot} from "./felt.js" */
/** @import {Hand} from "./hand.js" */

const SAME_PRESS_MS = 5;

export class Keyboard {
  /** @type {Spot} */
  #cursor = { pile: STOCK, card: null };

  /**
   * @param {Hand} hand
   * @param {(tool: string) => void} use Presses a button of the toolbar.
   */
  constructor(hand, use) {
    this.hand = hand;
    this.felt = hand.felt;
    this.use = use;
    document.addEventListener("keydown", (event) => {
      if (!document.querySelector("dialog[open]") && this.#key(event)) event.preventDefault();
    });
    this.felt.element.addEventListener("focusin", ({ target }) => {
      this.#cursor = this.felt.spotOf(target) ?? this.#cursor;
    });
    // A click that no pointer made: Enter, or a screen reader. Some of those act a pointer too.
    let pointed = Number.NEGATIVE_INFINITY;
    this.felt.element.addEventListener("pointerup", ({ timeStamp }) => {
      pointed = timeStamp;
    });
    this.felt.element.addEventListener("click", ({ detail, target, timeStamp }) => {
      const spot = detail === 0 && timeStamp - pointed > SAME_PRESS_MS && this.felt.spotOf(target);
      if (spot) this.#press(spot);
    });
  }

  /**
   * Keep the cursor on something that is there, after the cards have changed.
   * @param {boolean} focused Whether the felt had the focus before.
   */
  restore(focused) {
    const { pile, card } = this.#cursor;
    const stays = card !== null && pileOf(this.felt.piles, card) === pile;
    this.#put(stays && !this.felt.buttonAt(this.#cursor).inert ? this.#cursor : this.#top(pile));
    if (focused) this.#focus(this.#cursor);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was ours.
   */
  #key({ key, code, ctrlKey, metaKey, altKey, shiftKey, repeat, target }) {
    // A key's place counts if it types in another script, and for digits, which may need Shift.
    const latin = /^[\p{sc=Latin}\p{P}\p{S}]$/u.test(key);
    const letter = (latin ? key : code.replace("Key", "")).toLowerCase();
    const digit = Number(/^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1]);
    if (altKey) return false;
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      this.use(letter === "y" || shiftKey ? "redo" : "undo");
    } else if (key === " ") {
      const onButton = target instanceof HTMLButtonElement && !this.felt.spotOf(target);
      if (onButton) return false;
      if (!repeat) this.hand.press({ pile: STOCK, card: null }, false);
    } else if (key === "Enter") {
      return repeat; // held down, it would play card after card
    } else if (key.startsWith("Arrow")) {
      this.#focus(this.felt.spotOf(target) ? this.#beside(key) : this.#cursor);
    } else if (digit >= 1 && digit <= COLUMNS.length) {
      this.#focus(this.#top(COLUMNS[digit - 1]));
    } else if (letter === "a") {
      if (!repeat) this.hand.sendHome();
    } else if (key === "Escape" && this.hand.chosen !== null) {
      const card = this.hand.chosen;
      this.hand.choose(null);
      this.#focus({ pile: pileOf(this.felt.piles, card), card });
    } else {
      const tool = { h: "hint", c: "coach", m: "more" }[letter];
      if (!tool) return false;
      if (!repeat) this.use(tool);
    }
    return true;
  }

  /** @param {Spot} spot */
  #press(spot) {
    this.hand.press(spot, true);
    const [best] = this.hand.targets;
    if (best !== undefined) this.#focus(this.#top(best));
  }

  /**
   * @param {string} key
   * @returns {Spot}
   */
  #beside(key) {
    const { pile, card } = this.#cursor;
    const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
    const { targets } = this.hand;
    if (targets.length || key === "ArrowLeft" || key === "ArrowRight") {
      const stops = this.felt.layout.order.filter((to) => !targets.length || targets.includes(to));
      return this.#top(stops.at((stops.indexOf(pile) + step) % stops.length) ?? pile);
    }
    const cards = COLUMNS.includes(pile) ? this.felt.piles[pile] : [];
    const next = card === null ? null : (cards[cards.indexOf(card) + step] ?? null);
    if (next !== null) return { pile, card: next };
    const { places } = this.felt.layout;
    const { x, y } = places[pile];
    /** @param {number} to */
    const away = (to) => Math.abs(places[to].y - y) * 10 + Math.abs(places[to].x - x);
    const beyond = [...places.keys()].filter((to) => Math.sign(places[to].y - y) === step);
    return beyond.length ? this.#top(beyond.sort((a, b) => away(a) - away(b))[0]) : this.#cursor;
  }

  /**
   * @param {number} pile
   * @returns {Spot}
   */
  #top(pile) {
    return { pile, card: pile === STOCK ? null : (this.felt.piles[pile].at(-1) ?? null) };
  }

  /** @param {Spot} spot */
  #put(spot) {
    const button = this.felt.buttonAt(spot);
    for (const other of this.felt.element.querySelectorAll("button[tabindex='0']")) {
      other.setAttribute("tabindex", "-1");
    }
    button.tabIndex = 0;
    this.#cursor = spot;
    return button;
  }

  /** @param {Spot} spot */
  #focus(spot) {
    this.#put(spot).focus({ preventScroll: true });
  }
}
