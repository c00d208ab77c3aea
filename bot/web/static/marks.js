/** What is drawn over the cards: the piles that take a card, and a hint's arrow. */

import { byId, make } from "./page.js";
import { STOCK } from "./piles.js";

/** @import {Arrow} from "./types.js" */
/** @import {Felt} from "./felt.js" */
/** @import {Box} from "./layout.js" */

/**
 * @param {Felt} felt
 * @param {number[]} piles
 * @param {number} [nearest] The one that would take the card if it were let go now.
 */
export function markTargets(felt, piles, nearest) {
  const rings = piles.map((pile) => ring(felt.endOf(pile), pile === nearest ? "near" : ""));
  byId("targets").replaceChildren(...rings);
}

/**
 * @param {Felt} felt
 * @param {Arrow | null} arrow
 */
export function markHint(felt, arrow) {
  const [rings, line] = [byId("hinted"), byId("arrow")];
  rings.replaceChildren();
  line.removeAttribute("d");
  if (!arrow) return;
  const end = felt.endOf(arrow.pile);
  rings.append(ring(end, "hint"));
  const sprite = arrow.card === null ? undefined : felt.spriteOf(arrow.card);
  if (!sprite) return;
  // A card that is still in the stock, or under others in the waste, comes by way of the stock.
  const start = sprite.button.inert ? felt.endOf(STOCK) : sprite.box;
  const foot = sprite.button.inert ? start : felt.endOf(sprite.pile);
  rings.append(ring({ ...start, height: foot.y + foot.height - start.y }, "hint"));
  const [from, to] = [start, end].map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
  const bend = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 + Math.abs(from[0] - to[0]) * 0.15];
  line.setAttribute("d", `M${from} Q${bend} ${to}`);
}

/**
 * @param {Box} box
 * @param {string} kind
 */
function ring({ x, y, width, height }, kind) {
  const element = make("div", `ring ${kind}`);
  const size = { width: `${width}px`, height: `${height}px` };
  Object.assign(element.style, { translate: `${x}px ${y}px`, ...size });
  return element;
}
