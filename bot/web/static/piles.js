/** Moving cards between piles. What may go where is the server's word, in its placings. */

/** @import {Board, Card, Piles, Placing} from "./types.js" */

export const STOCK = 0;
export const WASTE = 1;
export const FOUNDATIONS = [2, 3, 4, 5];
export const COLUMNS = [6, 7, 8, 9, 10, 11, 12];

/** @typedef {{piles: Piles, recycles: number | null, taps: number}} Position */

/**
 * @param {Piles} piles
 * @param {Card} card
 */
export function pileOf(piles, card) {
  return piles.findIndex((pile) => pile.includes(card));
}

/**
 * The card with all that lies on it, or nothing if it can't be picked up.
 * @param {Piles} piles
 * @param {Card} card
 */
export function runFrom(piles, card) {
  const pile = pileOf(piles, card);
  if (pile <= STOCK) return [];
  const run = piles[pile].slice(piles[pile].indexOf(card));
  return COLUMNS.includes(pile) || run.length === 1 ? /** @type {Card[]} */ (run) : [];
}

/**
 * The piles that take this card, best first.
 * @param {Piles} piles
 * @param {Placing[]} placings
 * @param {Card} card
 */
export function targetsOf(piles, placings, card) {
  const size = runFrom(piles, card).length;
  const source = pileOf(piles, card);
  /** @type {(pile: number, on: Card | null) => boolean} */
  const ends = (pile, on) => (on === null ? !piles[pile].length : piles[pile].at(-1) === on);
  const takers = placings.flatMap(([which, on, pile]) => {
    if (which !== card || !size || (pile !== null && size > 1)) return [];
    return (pile === null ? COLUMNS : [pile]).filter((to) => to !== source && ends(to, on));
  });
  // Columns count on from the card's own, so that tapping it again reaches each in turn.
  /** @param {number} pile */
  const order = (pile) => (COLUMNS.includes(pile) && pile < source ? pile + piles.length : pile);
  return takers.sort((a, b) => order(a) - order(b));
}

/**
 * @param {Position} position
 * @param {Card} card
 * @param {number} to
 * @returns {Position}
 */
export function moved(position, card, to) {
  const piles = position.piles.map((pile) => [...pile]);
  const source = piles[pileOf(piles, card)];
  piles[to].push(...source.splice(source.indexOf(card)));
  return { ...position, piles };
}

/**
 * After a press of the stock, or null if that does nothing.
 * @param {Position} position
 * @param {Board["draw"]} draw
 * @returns {Position | null}
 */
export function pressed(position, draw) {
  const [stock, waste, ...rest] = position.piles;
  const { recycles } = position;
  if (stock.length) {
    const drawn = stock.slice(-draw).reverse();
    return { ...position, piles: [stock.slice(0, -draw), [...waste, ...drawn], ...rest] };
  }
  if (!waste.length || recycles === 0) return null;
  const piles = [[...waste].reverse(), [], ...rest];
  return { ...position, piles, recycles: recycles === null ? null : recycles - 1 };
}
