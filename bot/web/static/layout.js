/** Where each pile and card lies, in pixels from the felt's corner. */

import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "./piles.js";

/** @import {Piles, Sheet} from "./types.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

// In card widths.
const GAP = 0.09;
const FAN = 0.49;
// In card heights: the steps down a column, with room and without. A card's index needs 0.225.
const UP = { most: 0.42, least: 0.225 };
const DOWN = { most: 0.13, least: 0.04 };
// In pixels: a card that is wide enough, and a strip that is easy to touch.
const ROOMY = 72;
const FINGER = 28;
const LONGEST_COLUMN = 1 + 12 * UP.least + 6 * DOWN.least;

export class Layout {
  /**
   * @param {number} width
   * @param {number} height
   * @param {Sheet} sheet
   */
  constructor(width, height, { ratio, width: drawn }) {
    // No larger than the art stays sharp at, unless that would be small on a large screen.
    const widest = Math.min(Math.max(drawn / devicePixelRatio, 100), 140);
    const above = Math.min(width / (7 + 8 * GAP), height / ratio / (LONGEST_COLUMN + 1.3), widest);
    const beside = Math.min(width / (9.5 + 10 * GAP), height / ratio / 4.3, widest);
    /** The stock and the foundations stand beside the columns, where cards would be small. */
    this.sideways = above < ROOMY && beside > above * 1.1;
    this.width = Math.floor(this.sideways ? beside : above);
    this.height = Math.round(this.width * ratio);
    const across = this.sideways ? 9.5 : 7;
    const gap = Math.min((width - across * this.width) / (across + 1), this.width * 0.24);
    const step = this.width + gap;
    const left = (width - across * step + gap) / 2;
    const top = Math.min(gap, this.height * 0.08);
    this.bottom = height - 2;
    /** @type {Box[]} Each pile's own place. */
    this.places = [];
    /** @type {(pile: number, x: number, y: number) => void} */
    const put = (pile, x, y) => {
      const size = { width: this.width, height: this.height };
      this.places[pile] = { x: Math.round(left + x * step), y: Math.round(top + y), ...size };
    };
    const row = this.height * (this.sideways ? 1.05 : 1.18);
    put(STOCK, 0, 0);
    if (this.sideways) put(WASTE, 0, row * 1.05);
    else put(WASTE, 1, 0);
    for (const [n, pile] of FOUNDATIONS.entries()) {
      if (this.sideways) put(pile, 8.5, n * row);
      else put(pile, 3 + n, 0);
    }
    for (const [n, pile] of COLUMNS.entries()) {
      if (this.sideways) put(pile, 1.25 + n, 0);
      else put(pile, n, row);
    }
  }

  /**
   * The part of each card that the next leaves uncovered. A buried card keeps its whole box.
   * @param {Piles} piles
   * @param {number} fan How many waste cards are spread.
   * @returns {Box[][]}
   */
  boxes(piles, fan) {
    return piles.map((cards, pile) => {
      const boxes = cards.map(() => ({ ...this.places[pile] }));
      if (COLUMNS.includes(pile)) {
        const steps = this.#steps(cards, pile);
        spread(boxes, "y", "height", (n) => (cards[n] === null ? steps.down : steps.up));
      } else if (pile === WASTE && this.sideways) {
        spread(boxes.slice(-fan), "y", "height", () => this.height * UP.most);
      } else if (pile === WASTE) {
        spread(boxes.slice(-fan), "x", "width", () => this.width * FAN);
      }
      return boxes;
    });
  }

  /**
   * Where a card may be let go to land on a pile: for a column, all the way down.
   * @param {number} pile
   * @returns {Box}
   */
  zone(pile) {
    const place = this.places[pile];
    return COLUMNS.includes(pile) ? { ...place, height: this.bottom - place.y } : place;
  }

  /**
   * A long column closes up its face-down cards first.
   * @param {Piles[number]} cards
   * @param {number} pile
   */
  #steps(cards, pile) {
    const covered = cards.slice(0, -1);
    const downs = covered.filter((card) => card === null).length;
    const ups = covered.length - downs;
    const room = (this.bottom - this.places[pile].y) / this.height - 1;
    const most = Math.min(UP.most, Math.max(FINGER / this.height, 0.28));
    const down = Math.max(Math.min((room - ups * most) / (downs || 1), DOWN.most), DOWN.least);
    const up = Math.min((room - downs * down) / (ups || 1), most);
    return { down: down * this.height, up: up * this.height };
  }
}

/**
 * @param {Box[]} boxes
 * @param {"x" | "y"} along
 * @param {"width" | "height"} size
 * @param {(n: number) => number} stepAfter
 */
function spread(boxes, along, size, stepAfter) {
  let offset = 0;
  for (let n = 1; n < boxes.length; n++) {
    offset += stepAfter(n - 1);
    boxes[n][along] += Math.round(offset);
    boxes[n - 1][size] = boxes[n][along] - boxes[n - 1][along];
  }
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}
