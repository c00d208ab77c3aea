/** Where each pile and card lies, in pixels from the felt's corner. */

import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "./piles.js";

/** @import {Piles, Sheet} from "./types.js" */
/** @typedef {{x: number, y: number, width: number, height: number, scale?: number}} Box */
/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {boolean} upright Whether the screen is taller than it is wide.
 * @property {boolean} leftHanded
 * @property {number} fan How many waste cards are spread.
 * @property {boolean} tray Whether the tray is showing. Upright, it lies above the stock's row.
 */

// In card widths.
const GAP = 0.09;
const FAN = 0.49;
// In card heights: the steps down a column, with room and without. A card's index needs 0.225.
const UP = { most: 0.42, least: 0.225 };
const DOWN = { most: 0.13, least: 0.04 };
const TALL_STEP = 0.52;
// How much larger the stock, the waste and the foundations are on a tall screen.
const LARGE = 1.32;
// In pixels: a card that is wide enough, and a strip that is easy to touch.
const ROOMY = 72;
const FINGER = 28;
const TRAY = 92;
const LONGEST_COLUMN = 1 + 12 * UP.least + 6 * DOWN.least;

export class Layout {
  /** @type {Box[]} Each pile's own place. */
  places = [];
  /** The height of the stock's row, where that is at the foot of the felt. */
  dock = 0;
  #most = { up: UP.most, down: DOWN.most };

  /**
   * @param {Room} room
   * @param {Sheet} sheet
   */
  constructor(room, { ratio, width: drawn }) {
    const { width, upright, leftHanded, fan } = room;
    // Upright, nothing changes its size or place when the tray comes.
    const height = room.height - (upright ? TRAY : 0);
    // No larger than the art stays sharp at, unless that would be small on a large screen.
    const widest = Math.min(Math.max(drawn / devicePixelRatio, 100), 140);
    const above = Math.min(width / (7 + 8 * GAP), height / ratio / (LONGEST_COLUMN + 1.3), widest);
    const beside = Math.min(width / (9.5 + 10 * GAP), height / ratio / 4.3, widest);
    /** The stock and the foundations stand beside the columns, where cards would be small. */
    this.sideways = !upright && above < ROOMY && beside > above * 1.1;
    this.width = Math.floor(this.sideways ? beside : above);
    this.height = Math.round(this.width * ratio);
    this.bottom = room.height - 2;
    this.#most.up = Math.min(UP.most, Math.max(FINGER / this.height, 0.28));
    const across = this.sideways ? 9.5 : 7;
    const gap = Math.min((width - across * this.width) / (across + 1), this.width * 0.24);
    const step = this.width + gap;
    const left = (width - across * step + gap) / 2;
    const top = Math.min(gap, this.height * 0.08);
    /** @type {(piles: number[], x: number, y: number, scale?: number) => void} */
    const putRow = (piles, x, y, scale = 1) => {
      const size = { width: this.width * scale, height: this.height * scale, scale };
      for (const [n, pile] of piles.entries()) {
        const at = { x: Math.round(left + (x + n * scale) * step), y: Math.round(top + y) };
        this.places[pile] = { ...at, ...size };
      }
    };
    if (this.sideways) {
      const row = this.height * 1.05;
      const [near, far] = leftHanded ? [0, 8.5] : [8.5, 0];
      putRow([STOCK], near, 0);
      putRow([WASTE], near, row * 1.05);
      for (const [n, pile] of FOUNDATIONS.entries()) putRow([pile], far, n * row);
      putRow(COLUMNS, 1.25, 0);
    } else if (!upright) {
      putRow([STOCK, WASTE], 0, 0);
      putRow(FOUNDATIONS, 3, 0);
      putRow(COLUMNS, 0, this.height * 1.18);
    } else {
      // The stock is at the foot, by the thumb. So are the foundations, if they can't have a row.
      const tall = height / this.height >= LONGEST_COLUMN + 2 * LARGE + 0.5;
      const scale = tall ? LARGE : 1;
      this.dock = Math.round(this.height * (scale + 0.12));
      const foot = room.height - top - this.height * scale - 4;
      const last = 6 - ((scale - 1) * this.width) / step;
      const fanned = (FAN * (fan - 1) * this.width) / step;
      putRow([STOCK], leftHanded ? 0 : last, foot, scale);
      putRow([WASTE], leftHanded ? scale : last - scale * (1 + fanned), foot, scale);
      if (tall) putRow(FOUNDATIONS, (last - 3 * scale) / 2, top, scale);
      else putRow(FOUNDATIONS, leftHanded ? 3 : 0, foot);
      putRow(COLUMNS, 0, tall ? this.height * (scale + 0.3) : 0);
      this.bottom -= this.dock + (room.tray ? TRAY : 0);
      const spare = (height - this.dock - this.places[COLUMNS[0]].y) / this.height;
      const down = Math.min(Math.max((spare - 2.2) / 6, DOWN.most), TALL_STEP);
      this.#most = { down, up: Math.max(this.#most.up, down) };
    }
  }

  /** The piles in the order in which the left and right arrows pass them. */
  get order() {
    const { places, sideways } = this;
    return [...places.keys()].sort((a, b) => {
      const [across, down] = [places[a].x - places[b].x, places[a].y - places[b].y];
      return sideways ? across || down : down || across;
    });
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
        spread(boxes.slice(-fan), "x", "width", () => this.places[pile].width * FAN);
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
    const most = this.#most;
    const down = Math.max(Math.min((room - ups * most.up) / (downs || 1), most.down), DOWN.least);
    const up = Math.min((room - downs * down) / (ups || 1), most.up);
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
