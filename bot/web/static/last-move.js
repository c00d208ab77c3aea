/** The last move: its cards stay marked, and it is heard. */

import { FOUNDATIONS, pileOf, STOCK, WASTE } from "./piles.js";
import { play } from "./sounds.js";

/** @import {Card} from "./types.js" */
/** @import {Felt} from "./felt.js" */
/** @import {Position} from "./piles.js" */

export class LastMove {
  /** @type {Position | null} */
  #before = null;
  /** @type {Card[]} */
  #cards = [];

  /**
   * @param {Felt} felt
   * @param {Position} position
   * @param {boolean} dealt
   */
  show(felt, position, dealt) {
    const before = this.#before;
    this.#before = position;
    if (dealt || !before) {
      this.#cards = [];
      play("deal");
    } else this.#compare(before, position);
    for (const { button, card } of felt.sprites) {
      button.classList.toggle("moved", card !== null && this.#cards.includes(card));
    }
  }

  /**
   * @param {Position} before
   * @param {Position} now
   */
  #compare(before, { piles, taps }) {
    // A card that has only turned up was in no pile before.
    const moved = piles.flatMap((cards, pile) =>
      cards.filter((card) => {
        if (card === null || pile === STOCK) return false;
        const from = pileOf(before.piles, card);
        return from !== pile && (pile === WASTE ? card === cards.at(-1) : from >= 0);
      }),
    );
    // The server's answer to a tap can add to it, with a drawn card's face or with auto-play.
    const sameTap = taps === before.taps;
    this.#cards = /** @type {Card[]} */ (sameTap ? [...this.#cards, ...moved] : moved);
    if (FOUNDATIONS.some((pile) => piles[pile].length > before.piles[pile].length)) play("home");
    else if (!sameTap) play(piles[STOCK].length === before.piles[STOCK].length ? "move" : "draw");
  }
}
