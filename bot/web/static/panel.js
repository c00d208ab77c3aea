/** The one dialog: menus, questions, forms and lists, all as the server words them. */

import { byId, make, makeButton } from "./page.js";

/** @import {Ask, Field, Panel} from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));

byId("close").addEventListener("click", closePanel);
// Only the backdrop is the dialog itself; its content lies in a child.
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && closePanel());

export function closePanel() {
  dialog.close();
}

/**
 * @param {Panel} panel
 * @param {(ask: Ask) => void} send
 */
export function showPanel({ title, lines, rows, fields, buttons, picture, live }, send) {
  dialog.dataset.live = live;
  const form = make("form", "", ...fields.map(makeField));
  const choices = buttons.map((button, n) =>
    makeButton(button, (ask) => {
      const values = n === 0 ? [...new FormData(form)].map(([name, value]) => [name, value]) : [];
      closePanel();
      if (ask.do !== "close") send({ ...ask, ...Object.fromEntries(values) });
    }),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    choices[0].click();
  });
  const body = byId("panel-body");
  body.replaceChildren(...lines.map((line) => make("p", "", line)));
  if (picture) body.prepend(Object.assign(make("img"), { src: picture.source, alt: picture.alt }));
  if (rows.length) body.append(make("table", "", make("tbody", "", ...rows.map(makeRow))));
  if (fields.length) body.append(form);
  body.tabIndex = rows.length || picture || lines.length > 3 ? 0 : -1; // keys must scroll it too
  byId("panel-title").textContent = title;
  byId("panel-buttons").replaceChildren(...choices);
  if (!dialog.open) dialog.showModal();
  // Never a button that ends something: Enter may still be down from the move before.
  const safe = choices.find((choice) => !choice.classList.contains("danger"));
  (form.querySelector("select") ?? safe ?? byId("close")).focus();
}

/** @param {Panel} panel Its lines and rows replace those of the open panel of the same name. */
export function renewPanel({ lines, rows, live }) {
  if (!dialog.open || dialog.dataset.live !== live) return;
  dialog.querySelector("tbody")?.replaceChildren(...rows.map(makeRow));
  for (const [n, line] of dialog.querySelectorAll("p").entries()) line.textContent = lines[n];
}

/** @param {Panel["rows"][number]} row */
function makeRow({ cells, own }) {
  return make(
    "tr",
    own ? "own" : "",
    ...cells.map((cell) => make("td", "", make("bdi", "", cell))),
  );
}

/** @param {Field} field */
function makeField({ name, label, value, options }) {
  const input = options.length
    ? make("select", "", ...options.map(([key, text]) => new Option(text, key)))
    : Object.assign(make("input"), { maxLength: 400, autocomplete: "off" });
  return make("label", "", make("span", "", label), Object.assign(input, { name, value }));
}
