// Holds back a button that has just appeared or moved, since a finger may already be on its way.

const SETTLE_MS = 500;

/** @typedef {{label: string | null, box: DOMRect, readyAt: number}} Place */

/** @type {WeakMap<Element, number>} */
const readyAt = new WeakMap();

/**
 * Note where a message's buttons are on the screen.
 * @param {HTMLElement} article
 * @returns {Place[]}
 */
export function placesIn(article) {
  return [...article.querySelectorAll("button.control")].map((button) => ({
    label: button.textContent,
    box: button.getBoundingClientRect(),
    readyAt: readyAt.get(button) ?? 0,
  }));
}

/**
 * Make each button wait, unless one with its label was already in its place.
 * @param {HTMLElement} article
 * @param {Place[]} before
 */
export function holdChanged(article, before) {
  const now = performance.now();
  for (const button of article.querySelectorAll("button.control")) {
    const { x, y, width, height } = button.getBoundingClientRect();
    const [across, down] = [x + width / 2, y + height / 2];
    const same = before.find(
      ({ label, box }) =>
        label === button.textContent &&
        box.left <= across &&
        across <= box.right &&
        box.top <= down &&
        down <= box.bottom,
    );
    const ready = same?.readyAt ?? now + SETTLE_MS;
    if (ready <= now) continue;
    readyAt.set(button, ready);
    button.ariaDisabled = "true";
    setTimeout(() => button.removeAttribute("aria-disabled"), ready - now);
  }
}
