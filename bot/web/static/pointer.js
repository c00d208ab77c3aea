/** Mouse, pen and touch: a tap, a hold or a drag. */

import { HOLD_BACK_MS } from "./guard.js";
import { overlap } from "./layout.js";
import { markTargets } from "./marks.js";
import { COLUMNS, FOUNDATIONS, STOCK } from "./piles.js";

/** @import {Spot} from "./felt.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Sprite} from "./sprite.js" */
/** @typedef {{x: number, y: number, time: number}} Touch */
/**
 * @typedef {object} Grip
 * @property {number} pointer
 * @property {Spot} spot Its pile is -1 on bare felt.
 * @property {Touch} start
 * @property {{sprite: Sprite, x: number, y: number}[]} run Each card, and where it lay.
 * @property {boolean} dragged
 * @property {number} timer
 */

// In pixels: how far a finger may slip before it drags, and how far apart a double tap may land.
const SLIP = 12;
const NEAR = 30;
const BRIEF_MS = 250;
export const HOLD_MS = 450;

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  /** @type {(Touch & {pile: number}) | null} The last tap, if it moved a card. */
  #lastMove = null;
  /** @type {Touch | null} The last tap, if it was on no card. */
  #lastMiss = null;

  /** @param {Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.felt = hand.felt;
    const { element } = hand.felt;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", ({ pointerId }) => {
      if (pointerId === this.#grip?.pointer) this.letGo();
    });
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // Safari zooms on a double tap whatever touch-action says.
    element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  /** Put back whatever is being carried. */
  letGo() {
    for (const { sprite } of this.#release()) sprite.settle(0);
  }

  /** After the cards have changed: drop a run that is no longer the one that was picked up. */
  check() {
    const grip = this.#grip;
    if (!grip || grip.spot.card === null) return;
    const now = this.hand.spritesFrom(grip.spot.card);
    if (now.length !== grip.run.length || now[0]?.pile !== grip.spot.pile) this.letGo();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0 || !this.hand.game.open) return;
    const start = this.#touch(event);
    const spot = this.felt.spotAt(start.x, start.y) ?? { pile: -1, card: null };
    // Another thumb may draw while the first is still down.
    if (spot.pile === STOCK) {
      if (!this.#repeats(spot, start)) this.hand.press(spot, false);
      return;
    }
    if (this.#grip && this.#grip.pointer !== event.pointerId) return;
    this.letGo();
    const sprites = spot.card === null ? [] : this.hand.spritesFrom(spot.card);
    const run = sprites.map((sprite) => ({ sprite, x: sprite.box.x, y: sprite.box.y }));
    for (const sprite of sprites) {
      sprite.held = true;
      sprite.button.classList.add("held");
    }
    const timer = window.setTimeout(() => markTargets(this.felt, this.#targets(spot)), HOLD_MS);
    this.#grip = { pointer: event.pointerId, spot, start, run, dragged: false, timer };
    this.felt.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId || !grip.run.length) return;
    const now = this.#touch(event);
    const [dx, dy] = [now.x - grip.start.x, now.y - grip.start.y];
    for (const { sprite, x, y } of grip.run) sprite.carry(x + dx, y + dy);
    if (!grip.dragged && distance(now, grip.start) <= SLIP) return;
    if (!grip.dragged) this.hand.choose(null);
    grip.dragged = true;
    clearTimeout(grip.timer);
    const landing = this.#landing(grip, now);
    markTargets(this.felt, landing === undefined ? [] : [landing], landing);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    const { spot, start, dragged } = grip;
    const now = this.#touch(event);
    const run = this.#release();
    const pile = dragged ? this.#landing(grip, now) : undefined;
    if (pile !== undefined && spot.card !== null) this.hand.move(spot.card, pile);
    else if (!dragged || this.#slipped(grip, now)) this.#tap(spot, start, now);
    else if (spot.card !== null) {
      const home = FOUNDATIONS.includes(spot.pile) ? [] : FOUNDATIONS;
      const others = [...home, ...COLUMNS].filter((each) => each !== spot.pile);
      const meant = this.#landing(grip, now, others);
      if (meant !== undefined) this.hand.refuseDrop(spot.card, meant);
    }
    for (const { sprite } of run) sprite.settle(0);
  }

  /**
   * @param {Spot} spot
   * @param {Touch} start
   * @param {Touch} end
   */
  #tap(spot, start, end) {
    if (this.#repeats(spot, start)) return;
    const { hand } = this;
    const missed = hand.chosen === null && this.felt.isBareAt(start.x, start.y);
    const twice = missed && follows(start, this.#lastMiss);
    const before = hand.game.position;
    if (twice) hand.sendHome();
    else hand.press(spot, end.time - start.time >= HOLD_MS);
    this.#lastMiss = missed && !twice ? end : null;
    this.#lastMove = before === hand.game.position ? null : { ...end, pile: spot.pile };
  }

  /**
   * Whether this is the second half of a double tap, which would play the card underneath.
   * @param {Spot} spot
   * @param {Touch} start
   */
  #repeats({ pile }, start) {
    const last = this.#lastMove;
    return follows(start, last, pile === last?.pile ? Number.POSITIVE_INFINITY : NEAR);
  }

  /**
   * Whether a drag was a tap that slipped: it was brief, and it ended on or beside its own card.
   * @param {Grip} grip
   * @param {Touch} now
   */
  #slipped(grip, now) {
    const onIt = overlap(this.#lay(grip), { ...now, width: 1, height: 1 }) > 0;
    return now.time - grip.start.time <= BRIEF_MS && (onIt || distance(now, grip.start) <= NEAR);
  }

  /**
   * The whole of the carried card, where it lay.
   * @param {Grip} grip
   */
  #lay({ spot, run: [{ x, y }] }) {
    return { ...this.felt.layout.places[spot.pile], x, y };
  }

  #release() {
    const { run = [], timer } = this.#grip ?? {};
    clearTimeout(timer);
    this.#grip = null;
    for (const { sprite } of run) {
      sprite.held = false;
      sprite.button.classList.remove("held");
    }
    markTargets(this.felt, this.hand.targets);
    return run;
  }

  /**
   * The pile that the card overlaps most, unless it has hardly left its own.
   * @param {Grip} grip
   * @param {Touch} now
   * @param {number[]} among
   */
  #landing(grip, now, among = this.#targets(grip.spot)) {
    const { layout } = this.felt;
    const lay = this.#lay(grip);
    const box = { ...lay, x: lay.x + now.x - grip.start.x, y: lay.y + now.y - grip.start.y };
    // Any foundation will do: the card finds its own.
    /** @param {number} pile */
    const share = (pile) =>
      Math.max(
        ...(FOUNDATIONS.includes(pile) ? FOUNDATIONS : [pile]).map((each) =>
          overlap(box, layout.zone(each)),
        ),
      );
    const [best] = among.sort((a, b) => share(b) - share(a));
    return best !== undefined && share(best) > overlap(box, lay) / 2 ? best : undefined;
  }

  /** @param {Spot} spot */
  #targets({ card }) {
    return card === null ? [] : this.hand.game.targets(card);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Touch}
   */
  #touch({ clientX, clientY, timeStamp }) {
    const { left, top } = this.felt.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top, time: timeStamp };
  }
}

/**
 * @param {Touch} a
 * @param {Touch} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * Whether a touch comes soon after another, and near it.
 * @param {Touch} touch
 * @param {Touch | null} last
 */
function follows(touch, last, near = NEAR) {
  return last !== null && touch.time - last.time <= HOLD_BACK_MS && distance(touch, last) <= near;
}
