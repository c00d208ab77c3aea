/** Choosing a move without dragging. The pointer, the keys and a screen reader all come here. */

import { markTargets } from "./marks.js";
import { announce, page } from "./page.js";
import { COLUMNS, FOUNDATIONS, pressed, runFrom, STOCK } from "./piles.js";
import { play } from "./sounds.js";
import { shake } from "./sprite.js";

/** @import {Ask, Card} from "./types.js" */
/** @import {Felt, Spot} from "./felt.js" */
/** @import {Game} from "./game.js" */

export class Hand {
  /** @type {Card | null} The card that waits to be told which pile. */
  chosen = null;

  /**
   * @param {Game} game
   * @param {Felt} felt
   * @param {(ask: Ask) => void} send
   * @param {(note: string) => void} tell
   */
  constructor(game, felt, send, tell) {
    this.game = game;
    this.felt = felt;
    this.send = send;
    this.tell = tell;
  }

  get targets() {
    return this.chosen === null ? [] : this.game.targets(this.chosen);
  }

  /**
   * @param {Spot} spot
   * @param {boolean} asking Whether a card with several places waits for one to be chosen.
   */
  press({ pile, card }, asking) {
    const { chosen, targets } = this;
    this.choose(null);
    if (chosen !== null && targets.includes(pile)) return this.move(chosen, pile);
    if (pile === STOCK) return this.draw();
    if (card === null || card === chosen) return;
    const places = this.game.targets(card);
    const { piles } = this.game.position;
    const startsFoundation = FOUNDATIONS.includes(places[0]) && !piles[places[0]].length;
    if (asking && places.length > 1 && !startsFoundation) {
      this.choose(card);
      return announce(page.words.choosePile);
    }
    // Moving a whole column to another empty one changes nothing, so a tap never means that.
    const whole = COLUMNS.includes(pile) && piles[pile][0] === card;
    const best = places.find((to) => asking || !whole || !COLUMNS.includes(to) || piles[to].length);
    if (best !== undefined) return this.move(card, best);
    for (const sprite of this.spritesFrom(card)) shake(sprite.art);
    if (this.game.board?.lesson) return this.refuse(Object.values(page.needs[card]).join(" "));
    play("refuse");
    announce(page.words.noPlace);
  }

  /** Send home every card that can safely go. The server knows which those are. */
  sendHome() {
    if (this.game.open) this.send({ do: "home" });
  }

  /** @param {string} why */
  refuse(why) {
    play("refuse");
    this.tell(why);
  }

  /**
   * Say why a pile does not take the card that was dropped on it.
   * @param {Card} card
   * @param {number} pile
   */
  refuseDrop(card, pile) {
    const { position, foreseen } = this.game;
    const { words, needs } = page;
    const top = position.piles[pile].at(-1);
    if (!foreseen || top === null) return; // the answer that is on its way may allow it
    if (COLUMNS.includes(pile))
      this.refuse(top === undefined ? words.onlyKing : needs[card].column);
    else this.refuse(runFrom(position.piles, card).length > 1 ? words.oneHome : needs[card].home);
  }

  draw() {
    const { board, position, open, foreseen } = this.game;
    if (!board || !open) return;
    if (foreseen && !pressed(position, board.draw)) announce(page.words.noDraw);
    else this.send({ do: "draw" });
  }

  /**
   * @param {Card} card
   * @param {number} pile
   */
  move(card, pile) {
    this.send({ do: "move", card, pile });
  }

  /** @param {Card | null} card */
  choose(card) {
    this.chosen = card;
    if (!this.targets.length) this.chosen = null;
    const lifted = this.chosen === null ? [] : this.spritesFrom(this.chosen);
    for (const sprite of this.felt.sprites) {
      sprite.button.classList.toggle("chosen", lifted.includes(sprite));
      sprite.button.ariaPressed = sprite === lifted[0] ? "true" : null;
    }
    markTargets(this.felt, this.targets);
  }

  /** @param {Card} card */
  spritesFrom(card) {
    return runFrom(this.felt.piles, card).flatMap((each) => this.felt.spriteOf(each) ?? []);
  }
}
