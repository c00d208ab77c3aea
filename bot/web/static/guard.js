/** Keeps the second tap of a double tap off whatever the first one has brought up. */

export const HOLD_BACK_MS = 500;

/** @type {Map<Element, {until: number, timer: number}>} */
const held = new Map();
/** @type {{time: number, opener: DOMRect | null}} */
let press = { time: 0, opener: null };

/**
 * Let an element that has just appeared or moved take no press for half a second. Keys still work.
 * @param {Element} element
 */
export function holdBack(element) {
  clearTimeout(held.get(element)?.timer);
  element.classList.add("fresh");
  const timer = window.setTimeout(() => element.classList.remove("fresh"), HOLD_BACK_MS);
  held.set(element, { until: performance.now() + HOLD_BACK_MS, timer });
}

/** Where the button that was pressed last lay, unless a key has been used since. */
export function opener() {
  return press.opener;
}

/**
 * Stop an event whose press began too soon. The class alone would let through one that ends late.
 * @param {Event} event
 */
function screen(event) {
  for (const [element, { until }] of held) {
    if (press.time < until && event.composedPath().includes(element)) {
      event.stopPropagation();
      event.preventDefault();
    }
  }
}

/** @param {PointerEvent} event */
function notePress(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  press = { time: event.timeStamp, opener: button?.getBoundingClientRect() ?? press.opener };
  screen(event);
}

addEventListener("pointerdown", notePress, true);
// A screen reader's click may come with no press before it.
addEventListener(
  "click",
  (event) => {
    if (event.detail) screen(event);
    press.time = Number.POSITIVE_INFINITY;
  },
  true,
);
addEventListener("keydown", () => Object.assign(press, { opener: null }), true);
