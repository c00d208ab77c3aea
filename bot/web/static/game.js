/** The game as the player sees it: the server's last board, with the unanswered asks on top. */

import { moved, pressed, STOCK, targetsOf, WASTE } from "./piles.js";

/** @import {Ask, Board, Card, Update} from "./types.js" */
/** @import {Position} from "./piles.js" */
/** @typedef {{n: number, game: number, version: number, ask: Ask}} Numbered */

// Fewer than the server takes at once, so that a queue can always be sent again.
const MOST_WAITING = 50;
// These move no card, so play goes on while they wait.
const STILL = ["hint", "coach", "check", "Menu", "WaysOut"];
const LEAPS = ["restart", "rewind"];

export class Game {
  /** @type {Board | null} */
  board = null;
  /** @type {Position} */
  position = { piles: [], recycles: null, taps: 0 };
  /** @type {Numbered[]} */
  waiting = [];
  /** False while an ask waits whose effect only the server knows. */
  foreseen = true;
  /** @type {Map<number, Position>} By count of taps, so that Undo and Redo show at once. */
  #history = new Map();
  #count = 0;

  /**
   * Queue an ask and show its effect.
   * @param {Ask} ask
   * @returns {Numbered | null} Null if the queue is full.
   */
  add(ask) {
    if (this.waiting.length >= MOST_WAITING) return null;
    const { game = 0, version = 0 } = this.board ?? {};
    const numbered = { n: ++this.#count, game, version, ask };
    this.waiting.push(numbered);
    this.#foresee();
    return numbered;
  }

  /** @param {Update} update */
  take({ answers, outdated, board }) {
    const settled = this.waiting.find(({ n }) => n === answers);
    if (answers !== null) this.waiting = this.waiting.filter(({ n }) => n > answers);
    if (board) {
      const own = settled && !outdated && board.game === this.board?.game ? settled.ask : null;
      if (board.game !== this.board?.game || board.version !== this.board.version) {
        this.#remember(board, own);
      }
      // If the server restarts, what is sent again must name the version that it follows.
      for (const later of own ? this.waiting : []) {
        if (later.game === board.game) later.version = board.version;
      }
      this.board = board;
    }
    this.#foresee();
  }

  /** The waiting asks that change the cards. Pages have names with a capital letter. */
  get waitingMoves() {
    return this.waiting.filter(({ ask }) => /^[a-z]/.test(ask.do) && !STILL.includes(ask.do));
  }

  get open() {
    return this.board !== null && !this.board.outcome;
  }

  /** @param {Card} card */
  targets(card) {
    if (!this.board || !this.open || !this.foreseen) return [];
    return targetsOf(this.position.piles, this.board.placings, card);
  }

  /** The server's one-tap moves from the stock that the queue has not overtaken. */
  stockMoves() {
    const { board, position } = this;
    if (!board?.tray || !this.foreseen) return [];
    /** @param {number} pile */
    const same = (pile) => String(position.piles[pile]) === String(board.piles[pile]);
    return same(STOCK) && same(WASTE) ? board.tray.moves.filter(({ pile }) => same(pile)) : [];
  }

  /**
   * @param {Board} board
   * @param {Ask | null} cause
   */
  #remember({ piles, recycles, taps }, cause) {
    // After a restart or a rewind, Undo does not go to the tap before.
    if (!cause || Math.abs(taps - (this.board?.taps ?? 0)) !== 1 || LEAPS.includes(cause.do)) {
      this.#history.clear();
    } else if (cause.do !== "undo" && cause.do !== "redo") forgetFrom(this.#history, taps);
    this.#history.set(taps, { piles, recycles, taps });
  }

  #foresee() {
    const { board } = this;
    if (!board) return;
    /** @type {Position} */
    let position = { piles: board.piles, recycles: board.recycles, taps: board.taps };
    const history = new Map(this.#history);
    this.foreseen = true;
    for (const { game, ask } of this.waiting) {
      if (game !== board.game || STILL.includes(ask.do)) continue;
      if (["move", "draw", "stock"].includes(ask.do)) {
        // One that no longer fits was made by auto-play, or will be refused.
        const next = played(position, ask, board);
        if (!next) continue;
        position = { ...next, taps: position.taps + 1 };
        forgetFrom(history, position.taps);
        history.set(position.taps, position);
        continue;
      }
      const step = { undo: -1, redo: 1 }[ask.do];
      const known = step && history.get(position.taps + step);
      if (!known) {
        this.foreseen = false;
        break;
      }
      position = known;
    }
    this.position = position;
  }
}

/**
 * @param {Position} position
 * @param {Ask} ask
 * @param {Board} board
 */
function played(position, ask, { draw, placings }) {
  if (ask.do === "draw") return pressed(position, draw);
  /** @type {Position | null} */
  let next = position;
  for (let n = Number(ask.presses ?? 0); n > 0 && next; n--) next = pressed(next, draw);
  const [card, pile] = [Number(ask.card), Number(ask.pile)];
  if (!next || !targetsOf(next.piles, placings, card).includes(pile)) return null;
  return moved(next, card, pile);
}

/**
 * @param {Map<number, Position>} history
 * @param {number} taps
 */
function forgetFrom(history, taps) {
  for (const count of history.keys()) if (count >= taps) history.delete(count);
}
