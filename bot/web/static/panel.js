/** The one dialog: menus, questions, forms and lists, all as the server words them. */

import { withTimes } from "./countdown.js";
import { deviceSettings } from "./device.js";
import { holdBack, opener } from "./guard.js";
import { overlap } from "./layout.js";
import { byId, fill, make, makeButton } from "./page.js";

/** @import {Ask, Field, Panel} from "./types.js" */
/** @typedef {(ask: Ask) => number | void} Send Returns the ask's number, if it was sent. */

// A line that is nothing but a command with its options.
const COMMAND = /^\/\w+ \w+( \w+:\S+)+$/;
// In pixels, between a Yes and the button that asked the question.
const CLEARANCE = 12;

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));
const [body, problem, choices] = ["panel-body", "problem", "panel-buttons"].map(byId);
/** The number of the ask whose answer the dialog waits for, or 0. */
let awaited = 0;
let shown = 0;

byId("close").addEventListener("click", closePanel);
// Only the backdrop is the dialog itself; its content lies in a child.
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && closePanel());

const scrollers = [body, /** @type {HTMLElement} */ (body.parentElement)];
const resized = new ResizeObserver(markScrolling);
for (const scroller of scrollers) {
  scroller.addEventListener("scroll", markScrolling);
  resized.observe(scroller);
}
body.addEventListener("load", markScrolling, true);
addEventListener("resize", () => dialog.style.removeProperty("translate"));

/** Show an arrow at the foot of whatever has more below. */
function markScrolling() {
  for (const { classList, scrollHeight, scrollTop, clientHeight } of scrollers) {
    classList.toggle("more-below", scrollHeight - scrollTop - clientHeight > 4);
  }
}

/** How many panels have been shown so far. */
export function panelsShown() {
  return shown;
}

export function closePanel() {
  if (dialog.open) holdBack(byId("table"));
  dialog.close();
}

/**
 * @param {Partial<Panel>} panel
 * @param {Send} send
 */
export function showPanel(panel, send) {
  dialog.dataset.live = panel.live ?? "";
  shown++;
  waitFor(0);
  const focused = [...choices.children].indexOf(/** @type {Element} */ (document.activeElement));
  const labels = dialog.open && choices.textContent;
  guarded(() => {
    dialog.style.removeProperty("translate");
    draw(panel, send);
    if (!dialog.open) dialog.showModal();
    keepYesClear(panel);
  });
  body.scrollTop = 0;
  // Never a button that ends something: Enter may still be down from the move before.
  // Among the same buttons, as on a review's next step, the focus stays on the one that was pressed.
  const which = focused >= 0 && labels === choices.textContent ? `:nth-child(${focused + 1})` : "";
  /** @type {HTMLElement | null} */
  const safe = choices.querySelector(`button:enabled:not(.danger)${which}`);
  (body.querySelector("select") ?? safe ?? byId("close")).focus({ preventScroll: true });
}

/**
 * Change the dialog, and hold it back unless the same buttons are in the same place afterwards.
 * @param {() => void} change
 */
function guarded(change) {
  const look = () => JSON.stringify([choices.textContent, choices.getBoundingClientRect()]);
  const before = look();
  change();
  if (look() !== before) holdBack(dialog);
  markScrolling();
}

/**
 * Move a question whose Yes would lie under the button that opened it.
 * @param {Partial<Panel>} panel
 */
function keepYesClear({ buttons = [] }) {
  const yes = choices.children[buttons.findIndex(({ ask }) => Number(ask.consent) > 0)];
  const pressed = opener();
  if (!yes || !pressed) return;
  const box = yes.getBoundingClientRect();
  const [up, down] = [box.bottom - pressed.top + CLEARANCE, pressed.bottom - box.top + CLEARANCE];
  if (!overlap(box, pressed)) return;
  const room = dialog.getBoundingClientRect().top - byId("table").getBoundingClientRect().top;
  dialog.style.translate = `0 ${up <= room ? -up : down}px`;
}

/**
 * Redraw the open panel, if this is a later one of the same name.
 * @param {Panel} panel
 * @param {Send} send
 */
export function renewPanel(panel, send) {
  if (dialog.open && dialog.dataset.live === panel.live) guarded(() => draw(panel, send));
}

/**
 * Close the dialog once its ask is answered, or leave it open with the reason for a refusal.
 * @param {import("./types.js").Update} update
 * @returns {boolean} Whether the dialog shows the update's note.
 */
export function settlePanel({ answers, refused, note, panel }) {
  if (!awaited || answers === null || answers < awaited || !dialog.open) return false;
  waitFor(0);
  if (refused) {
    problem.replaceChildren(...withTimes(note));
    const input = /** @type {HTMLInputElement | null} */ (body.querySelector("form input"));
    if (input?.value) Object.assign(input, { ariaInvalid: "true" }).focus();
  } else if (!panel) closePanel();
  return refused;
}

/** @param {number} ask */
function waitFor(ask) {
  awaited = ask;
  dialog.ariaBusy = String(ask > 0);
  problem.textContent = "";
}

/**
 * @param {Partial<Panel>} panel
 * @param {Send} send
 */
function draw({ title, lines = [], rows = [], fields = [], buttons = [], ...rest }, send) {
  const { picture, notes = [] } = rest;
  byId("panel-title").replaceChildren(...inPhrases(title ?? ""));
  body.replaceChildren(...lines.map((line) => makeLine(line, "")));
  if (picture) body.prepend(Object.assign(make("img"), { src: picture.source, alt: picture.alt }));
  if (rows.length) body.append(make("table", "", make("tbody", "", ...rows.map(makeRow))));
  if (fields.length) body.append(makeForm(fields));
  if (buttons[0]?.ask.do === "ChangeSettings") body.append(deviceSettings());
  body.append(...notes.map((note) => makeLine(note, "small")));
  body.tabIndex = rows.length || picture || lines.length + notes.length > 3 ? 0 : -1; // for scrolling
  fill(choices, buttons, () =>
    buttons.map((button, n) =>
      makeButton(button, (ask) => {
        if (ask.do === "close") return closePanel();
        if (awaited) return;
        const form = n === 0 ? body.querySelector("form") : null;
        const values = [...new FormData(form ?? undefined)].map(([name, value]) => [name, value]);
        waitFor(send({ ...ask, ...Object.fromEntries(values) }) ?? 0);
        // The cards show a tap at once. An action, whose name is capitalized, may be refused.
        if (!/^[A-Z]/.test(ask.do)) closePanel();
      }),
    ),
  );
}

/**
 * @param {string} text
 * @param {string} kind
 */
function makeLine(text, kind) {
  if (COMMAND.test(text)) return make("p", "command", text);
  return make("p", text.startsWith("- ") ? `${kind} item` : kind, ...withTimes(text));
}

/** @param {string} text It wraps at its dots, so that "76 moves" stays on one line. */
function inPhrases(text) {
  const phrases = text.split(" · ");
  if (phrases.length === 1) return withTimes(text);
  return phrases.flatMap((phrase, n) => {
    const last = n === phrases.length - 1;
    return [
      make("span", "phrase", ...withTimes(last ? phrase : `${phrase}\u00a0·`)),
      last ? "" : " ",
    ];
  });
}

/** @param {Panel["rows"][number]} row */
function makeRow({ cells, own }) {
  const parts = cells.map((cell) => make("td", "", make("bdi", "", ...inPhrases(cell))));
  if (parts.length === 1) parts[0].colSpan = 3;
  return make("tr", own ? "own" : "", ...parts);
}

/** @param {Field[]} fields */
function makeForm(fields) {
  const form = make("form", "", ...fields.map(makeField));
  form.querySelector("input")?.setAttribute("aria-describedby", problem.id);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    choices.querySelector("button")?.click();
  });
  return form;
}

/** @param {Field} field */
function makeField({ name, label, value, options }) {
  const input = options.length
    ? make("select", "", ...options.map(([key, text]) => new Option(text, key)))
    : Object.assign(make("input"), { maxLength: 400, autocomplete: "off" });
  return make("label", "", make("span", "", label), Object.assign(input, { name, value }));
}
