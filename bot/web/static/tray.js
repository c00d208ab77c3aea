/** The stock and waste cards that have been seen, in the order in which they are drawn. */

import { holdBack } from "./guard.js";
import { byId, fill, make, page } from "./page.js";
import { closePanel, showPanel } from "./panel.js";
import { WASTE } from "./piles.js";
import { HOLD_MS } from "./pointer.js";
import { shake } from "./sprite.js";

/** @import {Arrow, Card, StockMove} from "./types.js" */
/** @import {Hand} from "./hand.js" */

const [strip, list] = [byId("tray"), byId("seen")];
let pressedAt = 0;

list.addEventListener("pointerdown", ({ timeStamp }) => {
  pressedAt = timeStamp;
});
list.addEventListener("contextmenu", (event) => event.preventDefault());

/**
 * @param {Hand} hand
 * @param {Arrow | null} hint
 */
export function showTray(hand, hint) {
  const { game } = hand;
  const tray = game.board?.tray;
  const [stock, waste] = game.position.piles;
  const cards = [...waste, ...[...stock].reverse()];
  const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
  const hidden = !tray || cards.every((card) => card === null);
  // When a card leaves, the next slides under the finger.
  if (!hidden && (strip.hidden || cards.length !== list.childElementCount)) holdBack(list);
  strip.hidden = hidden;
  if (hidden) {
    if (focused >= 0) hand.felt.places[WASTE].focus();
    return;
  }
  const moves = game.stockMoves();
  const top = waste.at(-1) ?? null;
  const topPlays = top !== null && game.targets(top).length > 0;
  fill(list, [cards, waste.length, moves, topPlays, tray.reachable, hint, page.language], () =>
    cards.map((card, n) => {
      const own = moves.filter((move) => move.card === card);
      const hinted = own.find((move) => move.card === hint?.card && move.pile === hint.pile);
      const item = make("li", "", chip(hand, card, hinted ? [hinted] : own, card === top));
      item.classList.toggle("current", n === waste.length - 1);
      item.classList.toggle("hint", hinted !== undefined);
      item.classList.toggle("far", card !== null && !tray.reachable.includes(card));
      item.ariaHidden = card === null ? "true" : null;
      return item;
    }),
  );
  if (focused < 0) return;
  const seen = /** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll(".chip:not(.back)"));
  seen[Math.min(focused, seen.length - 1)].focus();
}

/**
 * As on the felt, a tap sends the card to its best place, and a hold or Enter offers them all.
 * @param {Hand} hand
 * @param {Card | null} card
 * @param {StockMove[]} moves Best first.
 * @param {boolean} onTop Whether it is the waste's top card, which needs no draw.
 */
function chip(hand, card, moves, onTop) {
  if (card === null) return make("span", "chip back");
  const [move] = moves;
  const plays = onTop ? hand.game.targets(card).length > 0 : move !== undefined;
  const [rank, suit] = page.indexes[card];
  const element = make(plays ? "button" : "span", "chip", make("b", "", rank), suit);
  element.dataset.suit = suit[0];
  element.ariaLabel = element.title = move?.label ?? page.cards[card];
  if (!plays) Object.assign(element, { role: "img", tabIndex: -1 });
  if (move?.cost) element.dataset.cost = move.cost;
  const buttons = moves.map(({ label, pile, presses }) => {
    return { label, ask: { do: "stock", card, pile, presses }, tone: "", enabled: true };
  });
  element.onclick = ({ detail, timeStamp }) => {
    const asking = !detail || timeStamp - pressedAt >= HOLD_MS;
    if (detail) element.blur(); // or Space would press it again, and not draw
    if (onTop) return hand.press({ pile: WASTE, card }, asking);
    if (!move) {
      shake(element);
      return hand.refuse(page.words.notYet);
    }
    if (!asking || moves.length === 1) return hand.send(buttons[0].ask);
    showPanel({ title: page.cards[card], buttons }, (ask) => {
      closePanel(); // first, so that the focus comes back to this card while it is there
      hand.send(ask);
    });
  };
  return element;
}
