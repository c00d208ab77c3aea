/** A win: the cards leave the foundations, circle the felt and settle back. */

import { lessMotion } from "./page.js";
import { FOUNDATIONS } from "./piles.js";
import { play } from "./sounds.js";

/** @import {Felt} from "./felt.js" */

const CIRCLE_MS = 2800;
const STEPS = 24;
const FOLLOW_MS = 22;
export const CELEBRATION_MS = CIRCLE_MS + 51 * FOLLOW_MS;

/**
 * @param {Felt} felt
 * @returns {() => void} Stops it.
 */
export function celebrate({ element, layout, sprites }) {
  play("win");
  if (lessMotion.matches) return () => {};
  const size = layout.places[FOUNDATIONS[0]];
  const [width, height] = [element.clientWidth - size.width, element.clientHeight - size.height];
  const reach = {
    x: Math.min(width, height * 1.6) * 0.44,
    y: Math.min(height, width * 1.3) * 0.44,
  };
  const kingsFirst = [...sprites].sort((a, b) => b.index - a.index || a.pile - b.pile);
  const flights = kingsFirst.map(({ button, box }, n) => {
    const home = { translate: `${box.x}px ${box.y}px`, rotate: "0turn" };
    const circle = Array.from({ length: STEPS + 1 }, (_, step) => {
      const turn = (2 * step) / STEPS;
      const [sine, cosine] = [Math.sin, Math.cos].map((of) => of(turn * 2 * Math.PI));
      const [x, y] = [width / 2 + reach.x * sine, height / 2 - reach.y * cosine];
      return { translate: `${x}px ${y}px`, rotate: `${turn}turn` };
    });
    const frames = [home, ...circle, { ...home, rotate: "2turn" }];
    return button.animate(frames, { duration: CIRCLE_MS, delay: n * FOLLOW_MS });
  });
  return () => {
    for (const flight of flights) flight.cancel();
  };
}
