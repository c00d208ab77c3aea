// A select's list and a modal. Both are dialogs, so neither can open out of sight.
/** @import {Control, Modal, Named, Option, Reply} from "./types.js" */
import { make } from "./dom.js";
import { markdown, withSuits } from "./markdown.js";
import { room } from "./state.js";

const TEXT_INPUT = 4;
const PARAGRAPH = 2;

/**
 * What a select offers: its own options, or the room's users, roles or channels.
 * @param {Control} select
 * @returns {Option[]}
 */
export function optionsOf(select) {
  /** @type {Record<number, Named[]>} */
  const things = {
    5: room.users,
    6: room.roles,
    7: [...room.users, ...room.roles],
    8: room.channels,
  };
  return (
    select.options ??
    things[select.type].map(({ id, name }) => ({
      label: (select.type === 8 ? "#" : "@") + name,
      value: id,
      default: select.default_values?.some((each) => each.id === id),
    }))
  );
}

/** @param {{label?: string, emoji?: {name: string}}} labelled */
export function caption({ label, emoji }) {
  return make("span", {}, ...withSuits([emoji?.name, label].filter(Boolean).join(" ")));
}

/**
 * @param {Control} select
 * @param {(values: string[]) => void} send
 */
export function pickFrom(select, send) {
  const title = select.placeholder ?? "Make a selection";
  if ((select.max_values ?? 1) > 1 || select.min_values === 0) {
    const { element, read } = tickList(select, select.min_values ?? 1);
    openDialog(title, [element], "Done", async () => {
      send(read());
      return {};
    });
    return;
  }
  const buttons = optionsOf(select).map((option) => {
    const button = make("button", { type: "button", className: "option" }, described(option));
    if (option.default) button.ariaCurrent = "true";
    button.onclick = () => {
      dialog.close();
      send([option.value]);
    };
    return button;
  });
  const dialog = openDialog(title, buttons);
}

/**
 * @param {Modal} modal
 * @param {(values: Record<string, string | string[]>) => Promise<Reply>} send
 */
export function fillIn(modal, send) {
  /** @type {[string, () => string | string[]][]} */
  const readers = [];
  const parts = modal.components.map((holder) => {
    const item = holder.component ?? holder.components?.[0];
    if (!item) return make("div", { className: "text" }, ...markdown(holder.content ?? ""));
    const typed = item.type === TEXT_INPUT;
    const least = item.required === false ? 0 : (item.min_values ?? 1);
    const { element, read } = typed ? textInput(item) : tickList(item, least);
    readers.push([item.custom_id, read]);
    const name = make(typed ? "strong" : "legend", {}, holder.label ?? item.label);
    const help = holder.description && make("small", {}, holder.description);
    return make(typed ? "label" : "fieldset", { className: "field" }, name, help, element);
  });
  const values = () => Object.fromEntries(readers.map(([id, read]) => [id, read()]));
  openDialog(modal.title, parts, "Submit", () => send(values()));
}

/** @param {Control} item */
function textInput(item) {
  const element = make(item.style === PARAGRAPH ? "textarea" : "input", {
    value: item.value ?? "",
    placeholder: item.placeholder ?? "",
    required: item.required ?? true,
    maxLength: item.max_length ?? 4000,
    minLength: item.min_length ?? 0,
  });
  return { element, read: () => element.value };
}

/**
 * @param {Control} select
 * @param {number} least
 */
function tickList(select, least) {
  const most = select.max_values ?? 1;
  const options = optionsOf(select);
  const boxes = options.map(({ value, default: checked }) =>
    make("input", { type: "checkbox", value, checked }),
  );
  const read = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const check = () => {
    const fits = least <= read().length && read().length <= most;
    boxes[0].setCustomValidity(fits ? "" : `Choose ${least < most ? `${least} to ` : ""}${most}.`);
  };
  const labels = options.map((option, at) =>
    make("label", { className: "option" }, boxes[at], described(option)),
  );
  const element = make("div", {}, ...labels);
  element.onchange = ({ target }) => {
    if (most === 1) for (const box of boxes) box.checked &&= box === target;
    check();
  };
  check();
  return { element, read };
}

/** @param {Option} option */
function described(option) {
  return make(
    "span",
    {},
    caption(option),
    option.description && make("small", {}, option.description),
  );
}

/**
 * @param {string} title
 * @param {Node[]} content
 * @param {string} [verb] The label of the button that sends it.
 * @param {() => Promise<Reply>} [send] After an error the dialog stays, with what was typed.
 */
function openDialog(title, content, verb, send) {
  const cancel = make("button", { type: "button", className: "control" }, "Cancel");
  const submit = make("button", { className: "control primary" }, verb);
  const error = make("p", { role: "alert" });
  const form = make(
    "form",
    {},
    make("h2", {}, title),
    make("div", { className: "content" }, ...content),
    make("footer", {}, error, cancel, send && submit),
  );
  const dialog = make("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  cancel.onclick = () => dialog.close();
  // What was typed into a modal should not be lost to a stray tap beside it.
  if (!send) dialog.onclick = ({ target }) => target === dialog && dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    error.textContent = (await send?.())?.error ?? "";
    submit.disabled = false;
    if (!error.textContent) dialog.close();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
