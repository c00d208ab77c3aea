/** The cards and piles on the page. It changes only what differs from the last position. */

import { backCell, device } from "./device.js";
import { Layout } from "./layout.js";
import { byId, make, page } from "./page.js";
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "./piles.js";
import { Sprite } from "./sprite.js";

/** @import {Card, Piles} from "./types.js" */
/** @import {Box, Room} from "./layout.js" */
/** @typedef {{pile: number, card: Card | null}} Spot With no card, the pile itself. */

const DEAL_MS = 28;
const HOME_MS = 70;
const ALL_HOME_MS = 1500;
const UPRIGHT = matchMedia("(orientation: portrait)");

export class Felt {
  element = byId("felt");
  /** @type {Room} */
  #room = { width: 1, height: 1, upright: false, leftHanded: false, fan: 1, tray: false };
  layout = new Layout(this.#room, page.sheet);
  sprites = Array.from({ length: 52 }, () => new Sprite());
  /** @type {Piles} */
  piles = page.piles.map(() => []);
  /** The button that is each pile's own place. */
  places = page.piles.map((_, pile) => makePlace(pile));
  /** When the last card that is on its way will have landed, by `performance.now()`. */
  restsAt = 0;
  #groups = this.places.map((place) => make("div", "", place));

  constructor() {
    for (const group of this.#groups) group.role = "group";
    this.element.prepend(...this.#groups);
  }

  /**
   * Fit the space that there is now. If that is unchanged, cards in flight fly on.
   * @param {number} fan How many waste cards are spread.
   * @returns {boolean} Whether the cards' places have changed.
   */
  measure(fan) {
    const { clientWidth: width, clientHeight: height } = this.element;
    const { leftHanded } = device;
    const [upright, tray] = [UPRIGHT.matches, !byId("tray").hidden];
    const before = this.layout;
    this.#room = { width, height, upright, leftHanded, fan, tray };
    this.layout = new Layout(this.#room, page.sheet);
    if (JSON.stringify(before.places) === JSON.stringify(this.layout.places)) return false;
    const { style } = byId("table");
    style.setProperty("--width", `${this.layout.width}px`);
    style.setProperty("--height", `${this.layout.height}px`);
    style.setProperty("--dock", `${this.layout.dock}px`);
    for (const [pile, { x, y, scale }] of this.layout.places.entries()) {
      this.places[pile].style.translate = `${x}px ${y}px`;
      this.places[pile].style.setProperty("--scale", String(scale));
    }
    this.#draw(this.piles, () => null);
    return true;
  }

  /**
   * @param {Piles} piles
   * @param {boolean} dealt Whether these are another game's cards, which come from the stock.
   */
  show(piles, dealt) {
    if (dealt) {
      this.#draw([this.sprites.map(() => null), ...piles.slice(1).map(() => [])], () => null);
      this.#draw(piles, ({ pile, index }) => {
        if (!COLUMNS.includes(pile)) return 0;
        // Row by row, as a dealer would, and each row is one card shorter.
        const row = Math.min(index, 6);
        return (COLUMNS.indexOf(pile) + (row * (13 - row)) / 2) * DEAL_MS;
      });
      return;
    }
    // Cards go home one after another, lowest first.
    const homing = FOUNDATIONS.flatMap((pile) =>
      piles[pile].map((card, index) => ({ card, index })).slice(this.piles[pile].length),
    ).sort((a, b) => a.index - b.index);
    const pace = Math.min(HOME_MS, ALL_HOME_MS / (homing.length || 1));
    this.restsAt = Math.max(this.restsAt, performance.now() + homing.length * pace);
    const turnOf = new Map(homing.map(({ card }, turn) => [card, turn]));
    this.#draw(piles, ({ card }) => (turnOf.get(card) ?? 0) * pace);
  }

  /** @param {Card} card */
  spriteOf(card) {
    return this.sprites.find((sprite) => sprite.card === card);
  }

  /** @param {Spot} spot */
  buttonAt({ pile, card }) {
    return (card !== null && this.spriteOf(card)?.button) || this.places[pile];
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Spot | null}
   */
  spotOf(target) {
    const sprite = this.sprites.find(({ button }) => button === target);
    if (sprite) return { pile: sprite.pile, card: sprite.card };
    const pile = this.places.indexOf(/** @type {HTMLButtonElement} */ (target));
    return pile < 0 ? null : { pile, card: null };
  }

  /**
   * What lies at a point, going by where cards are bound for: one in flight is never in the way.
   * @param {number} x
   * @param {number} y
   * @returns {Spot | null}
   */
  spotAt(x, y) {
    /** @param {Box} box */
    const hit = (box) => this.#holds(box, x, y);
    const [top] = this.sprites.filter(({ box }) => hit(box)).sort((a, b) => b.index - a.index);
    const pile = top?.pile ?? this.places.findIndex((_, n) => hit(this.layout.zone(n)));
    if (pile < 0) return null;
    if (!top || pile === STOCK) return { pile, card: null };
    return { pile, card: COLUMNS.includes(pile) ? top.card : (this.piles[pile].at(-1) ?? null) };
  }

  /**
   * Whether a point is on no card, face up or down, and on no pile's place.
   * @param {number} x
   * @param {number} y
   */
  isBareAt(x, y) {
    const boxes = [...this.sprites.map(({ box }) => box), ...this.layout.places];
    return !boxes.some((box) => this.#holds(box, x, y));
  }

  /**
   * @param {Box} box
   * @param {number} x
   * @param {number} y
   */
  #holds(box, x, y) {
    const slack = this.layout.width * 0.05;
    const within = x >= box.x - slack && x < box.x + box.width + slack;
    return within && y >= box.y && y < box.y + box.height;
  }

  /**
   * A pile's top card, or its place.
   * @param {number} pile
   * @returns {Box}
   */
  endOf(pile) {
    const index = this.piles[pile].length - 1;
    const top = this.sprites.find((sprite) => sprite.pile === pile && sprite.index === index);
    return top?.box ?? this.layout.places[pile];
  }

  /**
   * @param {Piles} piles
   * @param {(sprite: Sprite) => number | null} delayOf
   */
  #draw(piles, delayOf) {
    const { fan } = this.#room;
    const boxes = this.layout.boxes(piles, fan);
    this.piles = piles;
    for (const [pile, sprites] of assign(this.sprites, piles).entries()) {
      const group = this.#groups[pile];
      const spread = COLUMNS.includes(pile) ? sprites.length : pile === WASTE ? fan : 1;
      for (const [index, sprite] of sprites.entries()) {
        const { button } = sprite;
        const [card, box] = [piles[pile][index], boxes[pile][index]];
        Object.assign(sprite, { card, pile, index, box });
        if (group.children[index + 1] !== button) group.children[index].after(button);
        const faceUp = card !== null && pile !== STOCK;
        const covered = box.width < this.layout.places[pile].width;
        const faces = covered ? page.sheet.fanned : page.sheet.faces;
        const delay = delayOf(sprite);
        sprite.show(faceUp ? faces[card] : backCell(), delay);
        sprite.settle(delay);
        button.dataset.pile = String(pile);
        button.inert = !faceUp || index < sprites.length - spread;
        button.ariaHidden = button.inert ? "true" : null;
        button.ariaLabel = faceUp ? page.cards[card] : null;
        button.classList.toggle("buried", index > 0 && index < sprites.length - spread);
      }
      const down = piles[pile].filter((card) => card === null).length;
      const count = COLUMNS.includes(pile) ? page.faceDown[down] : page.cardCounts[sprites.length];
      this.places[pile].ariaLabel = page.piles[pile];
      group.ariaLabel = `${page.piles[pile]}, ${count}`;
    }
  }
}

/**
 * A sprite for each card, chosen so that a card that turns up does so where it lay.
 * @param {Sprite[]} sprites
 * @param {Piles} piles
 */
function assign(sprites, piles) {
  const free = new Set([...sprites].sort((a, b) => b.index - a.index));
  /** @type {Sprite[][]} */
  const chosen = piles.map(() => []);
  /** @type {((sprite: Sprite, card: Card | null, pile: number, index: number) => boolean)[]} */
  const matches = [
    (sprite, card) => card !== null && sprite.card === card,
    (sprite, _, pile, index) => sprite.pile === pile && sprite.index === index,
    (sprite, _, pile) => sprite.pile <= WASTE === pile <= WASTE,
    () => true,
  ];
  for (const match of matches) {
    for (const [pile, cards] of piles.entries()) {
      for (const [index, card] of cards.entries()) {
        if (chosen[pile][index]) continue;
        const found = [...free].find((sprite) => match(sprite, card, pile, index));
        if (!found) continue;
        chosen[pile][index] = found;
        free.delete(found);
      }
    }
  }
  return chosen;
}

/** @param {number} pile */
function makePlace(pile) {
  const mark = make("span", "mark");
  mark.ariaHidden = "true";
  const place = make("button", pile === STOCK ? "place stock" : "place", mark);
  place.type = "button";
  place.tabIndex = pile === STOCK ? 0 : -1;
  place.style.backgroundPosition = page.sheet.places[pile];
  return place;
}
