/** The stock and waste cards that have been seen, in the order in which they are drawn. */

import { byId, fill, make, page } from "./page.js";

/** @import {Arrow, Ask, Card, StockMove} from "./types.js" */
/** @import {Game} from "./game.js" */

/**
 * @param {Game} game
 * @param {Arrow | null} hint
 * @param {(ask: Ask) => void} send
 */
export function showTray(game, hint, send) {
  const tray = game.board?.tray;
  byId("tray").hidden = !tray;
  if (!tray) return;
  const [stock, waste] = game.position.piles;
  const cards = [...waste, ...[...stock].reverse()];
  const moves = game.stockMoves();
  fill(byId("seen"), [cards, waste.length, moves, tray.reachable, hint, page.language], () =>
    cards.map((card, n) => {
      const own = moves.filter((move) => move.card === card);
      const hinted = own.find((move) => move.card === hint?.card && move.pile === hint.pile);
      const item = make("li", "", chip(card, hinted ?? own[0], own.length > 1 && !hinted, send));
      item.classList.toggle("current", n === waste.length - 1);
      item.classList.toggle("hint", hinted !== undefined);
      item.classList.toggle("far", card !== null && !tray.reachable.includes(card));
      item.ariaHidden = card === null ? "true" : null;
      return item;
    }),
  );
}

/**
 * @param {Card | null} card
 * @param {StockMove | undefined} move
 * @param {boolean} several Whether the card has other places too.
 * @param {(ask: Ask) => void} send
 */
function chip(card, move, several, send) {
  if (card === null) return make("span", "chip back");
  const [rank, suit] = page.indexes[card];
  const element = make(move ? "button" : "span", "chip", make("b", "", rank), suit);
  element.dataset.suit = suit[0];
  element.ariaLabel = element.title = move?.label ?? page.cards[card];
  if (!move) {
    element.role = "img";
    return element;
  }
  if (move.cost) element.dataset.cost = move.cost;
  const { pile, presses } = move;
  element.addEventListener("click", () =>
    send(several ? { do: "panel", name: "stock", card } : { do: "stock", card, pile, presses }),
  );
  return element;
}
