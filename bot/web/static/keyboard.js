/** Playing by keys, and by a screen reader's clicks. The felt is one tab stop, with a cursor. */

import { COLUMNS, FOUNDATIONS, pileOf, STOCK, WASTE } from "./piles.js";

/** @import {Spot} from "./felt.js" */
/** @import {Hand} from "./hand.js" */

// The pile that stands over each column.
const ABOVE = [STOCK, WASTE, WASTE, ...FOUNDATIONS];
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
    // On a keyboard with no Latin letters, the key's place counts.
    const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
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
    } else if (/^[1-7]$/.test(key)) {
      this.#focus(this.#top(COLUMNS[Number(key) - 1]));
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
      const stops = targets.length ? targets.sort((a, b) => a - b) : [...this.felt.piles.keys()];
      return this.#top(stops.at((stops.indexOf(pile) + step) % stops.length) ?? pile);
    }
    if (!COLUMNS.includes(pile)) {
      return step > 0 ? this.#top(COLUMNS[ABOVE.indexOf(pile)]) : this.#cursor;
    }
    const cards = this.felt.piles[pile].filter((each) => each !== null);
    const next = card === null ? undefined : cards[cards.indexOf(card) + step];
    if (next !== undefined) return { pile, card: next };
    return step < 0 ? this.#top(ABOVE[COLUMNS.indexOf(pile)]) : this.#cursor;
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
