/** Mouse, pen and touch: a tap, a hold or a drag. */

import { overlap } from "./layout.js";
import { markTargets } from "./marks.js";
import { FOUNDATIONS, STOCK } from "./piles.js";

/** @import {Spot} from "./felt.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Sprite} from "./sprite.js" */
/** @typedef {{x: number, y: number, time: number}} Touch */
/**
 * @typedef {object} Grip
 * @property {number} pointer
 * @property {Spot} spot
 * @property {Touch} start
 * @property {{sprite: Sprite, x: number, y: number}[]} run Each card, and where it lay.
 * @property {boolean} dragged
 * @property {number} timer
 */

const SLIP = 12;
const HOLD_MS = 450;
const DOUBLE_TAP_MS = 320;

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  /** @type {Touch | null} */
  #lastMove = null;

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
    const spot = this.felt.spotAt(start.x, start.y);
    // Another thumb may draw while the first is still down.
    if (spot?.pile === STOCK) return this.hand.press(spot, false);
    if (this.#grip && this.#grip.pointer !== event.pointerId) return;
    this.letGo();
    if (!spot) return this.hand.choose(null);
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
    const last = this.#lastMove;
    if (dragged) {
      const pile = this.#landing(grip, now);
      if (pile !== undefined && spot.card !== null) this.hand.move(spot.card, pile);
    } else if (!last || start.time - last.time > DOUBLE_TAP_MS || distance(start, last) > SLIP) {
      // The second half of a double tap is left out: it would play the card underneath.
      const before = this.hand.game.position;
      this.hand.press(spot, now.time - start.time >= HOLD_MS);
      this.#lastMove = before === this.hand.game.position ? null : now;
    }
    for (const { sprite } of run) sprite.settle(0);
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
   * The pile that takes the card and that it overlaps most, unless it has hardly left its own.
   * @param {Grip} grip
   * @param {Touch} now
   */
  #landing({ spot, start, run }, now) {
    const { layout } = this.felt;
    const size = { width: layout.width, height: layout.height };
    const lay = { x: run[0].x, y: run[0].y, ...size };
    const box = { x: lay.x + now.x - start.x, y: lay.y + now.y - start.y, ...size };
    // Any foundation will do: the card finds its own.
    /** @param {number} pile */
    const share = (pile) =>
      Math.max(
        ...(FOUNDATIONS.includes(pile) ? FOUNDATIONS : [pile]).map((each) =>
          overlap(box, layout.zone(each)),
        ),
      );
    const [best] = this.#targets(spot).sort((a, b) => share(b) - share(a));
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
