/** A note that is too long for its row floats over the felt, where it covers least. */

import { overlap } from "./layout.js";
import { byId } from "./page.js";

// What it costs to cover a pixel of each.
const COSTS = {
  ".ring.hint, #seen .hint": 200,
  ".stock": 8,
  ".place": 1,
  ".card:not([inert]), #tray": 2,
};
const WIDTHS = [1, 0.6, 0.4];
const ROWS = 12;
const MARGIN = 6;

/** Call this when the note, the cards or the window have changed. */
export function fitNote() {
  const note = byId("note");
  note.classList.remove("long");
  note.style.maxWidth = note.style.translate = "";
  if (!note.textContent || note.offsetHeight <= byId("notice").offsetHeight + 1) return;
  note.classList.add("long");
  const felt = byId("felt").getBoundingClientRect();
  const things = Object.entries(COSTS).flatMap(([selector, cost]) =>
    [...document.querySelectorAll(selector)].map((each) => ({
      box: each.getBoundingClientRect(),
      cost,
    })),
  );
  const places = WIDTHS.flatMap((share) => {
    const maxWidth = `min(44em, ${share * felt.width - 2 * MARGIN}px)`;
    note.style.maxWidth = maxWidth;
    // The offset sizes are rounded, which could leave the note's edge off the screen.
    const { width, height } = note.getBoundingClientRect();
    const size = { width, height };
    const [across, down] = [felt.width - size.width, felt.height - size.height];
    if (down < 0 && share < 1) return [];
    return [across / 2, MARGIN, across - MARGIN].flatMap((x) =>
      Array.from({ length: ROWS + 1 }, (_, row) => {
        const y = Math.max(down, 0) * (1 - row / ROWS);
        const area = { x: felt.x + x, y: felt.y + y, ...size };
        const cost = things.reduce((sum, each) => sum + each.cost * overlap(area, each.box), 0);
        return { cost, style: { maxWidth, translate: `${Math.round(x)}px ${Math.floor(y)}px` } };
      }),
    );
  });
  Object.assign(note.style, places.sort((a, b) => a.cost - b.cost)[0].style);
}
