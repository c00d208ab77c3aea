/** The page's own elements, and the words that the server put into it. */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @type {import("./types.js").Page} */
export const page = JSON.parse(byId("page").textContent ?? "");

/**
 * The page came in the browser's language, and the player reads another.
 * @param {import("./types.js").Wording} wording
 */
export function reword(wording) {
  const { language, words } = Object.assign(page, wording);
  document.documentElement.lang = language;
  for (const each of document.querySelectorAll("[data-word]")) {
    const word = words[each.getAttribute("data-word") ?? ""];
    if (each.hasAttribute("aria-label")) each.ariaLabel = word;
    else each.textContent = word;
  }
}

/**
 * Text always goes in as text, so no name can become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {import("./types.js").Button} button
 * @param {(ask: import("./types.js").Ask) => void} send
 */
export function makeButton({ label, ask, tone, enabled }, send) {
  const element = make("button", `button ${tone}`, label);
  element.type = "button";
  element.disabled = !enabled;
  element.addEventListener("click", () => send(ask));
  return element;
}

/**
 * Replace an element's children, unless they would show the same: a button that is replaced
 * between a press and its release loses the click, and the focus.
 * @param {HTMLElement} parent
 * @param {unknown} content
 * @param {() => Node[]} build
 * @returns {boolean} Whether they were replaced.
 */
export function fill(parent, content, build) {
  const key = JSON.stringify(content);
  if (filled.get(parent) === key) return false;
  filled.set(parent, key);
  parent.replaceChildren(...build());
  return true;
}

/** @type {WeakMap<HTMLElement, string>} */
const filled = new WeakMap();

/** @param {string} text For screen readers. A new node is read out even if it says the same. */
export function announce(text) {
  const log = byId("spoken");
  if (text) log.append(make("p", "", text));
  while (log.childElementCount > 4) log.firstElementChild?.remove();
}

/** A sign-in has failed. Its message is for the player. */
export class NotSignedIn extends Error {}

export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
