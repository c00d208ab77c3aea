// The box for commands. It holds plain text; the server reads that, and says what to suggest.
/** @import {Offer, Suggestion} from "./types.js" */
import { act } from "./actions.js";
import { byId, make, notify } from "./dom.js";
import { withSuits } from "./markdown.js";
import { ask } from "./socket.js";

const form = byId("composer", HTMLFormElement);
const box = byId("command", HTMLTextAreaElement);
const panel = byId("offer", HTMLElement);
const list = byId("suggestions", HTMLElement);

/** @type {Suggestion[]} */
let suggestions = [];
// Enter sends what is typed, unless the arrow keys have marked a suggestion.
let marked = -1;
let wanted = false;
let asking = false;
let sending = false;

export function startComposer() {
  box.addEventListener("input", () => write(box.value));
  box.addEventListener("click", () => write(box.value));
  box.addEventListener("keydown", onKey);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  byId("list-commands", HTMLElement).addEventListener("click", () => {
    if (panel.hidden) write(box.value || "/");
    else close();
    // On a phone, the keyboard would cover most of the list.
    if (matchMedia("(pointer: fine)").matches) box.focus();
  });
  // The box keeps the focus, and a phone its keyboard.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !form.contains(target)) close();
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement && target.matches(".mention"))) return;
    write(`${target.value} `);
    box.focus();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
    if (key === "/" && !document.querySelector("dialog")) box.focus();
  });
}

/** @param {string} text */
function write(text) {
  if (box.value !== text) box.value = text;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
  notify();
  mark(-1);
  if (text) suggest();
  else close();
}

/** One question at a time; if the text has changed meanwhile, it is asked again. */
async function suggest() {
  wanted = true;
  if (asking) return;
  asking = true;
  list.ariaBusy = "true";
  const text = box.value;
  const { offer } = await ask({ suggest: text });
  asking = false;
  list.ariaBusy = null;
  if (!wanted) return;
  if (text !== box.value) suggest();
  else if (offer) open(offer);
  else close();
}

/** @param {Offer} offer */
function open(offer) {
  suggestions = offer.suggestions;
  byId("offer-heading", HTMLElement).textContent = offer.heading;
  const options = suggestions.map(({ label, note, detail, text }, at) =>
    make(
      "div",
      { role: "option", id: `suggestion-${at}`, onclick: () => write(text) },
      make("strong", {}, ...withSuits(label)),
      note && make("span", { className: "note" }, ` ${note}`),
      detail && make("small", {}, detail),
    ),
  );
  list.replaceChildren(...options);
  list.hidden = options.length === 0;
  // An error says more than the heading alone would.
  panel.hidden = list.hidden && Boolean(byId("notice", HTMLElement).textContent);
  list.scrollTop = 0;
  mark(-1);
}

function close() {
  wanted = false;
  panel.hidden = true;
  suggestions = [];
  mark(-1);
}

/** @param {number} at */
function mark(at) {
  marked = at;
  for (const [index, option] of [...list.children].entries())
    option.ariaSelected = `${index === at}`;
  list.children[at]?.scrollIntoView({ block: "nearest" });
  if (at < 0) box.removeAttribute("aria-activedescendant");
  else box.setAttribute("aria-activedescendant", `suggestion-${at}`);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing) return;
  const { key } = event;
  const count = asking ? 0 : suggestions.length;
  if (key === "Enter" && marked < 0) send();
  else if (!count) return;
  else if (key === "ArrowDown") mark((marked + 1) % count);
  else if (key === "ArrowUp") mark((marked < 1 ? count : marked) - 1);
  else if (key === "Enter" || (key === "Tab" && !event.shiftKey))
    write(suggestions[Math.max(marked, 0)].text);
  else return;
  event.preventDefault();
}

async function send() {
  const text = box.value;
  if (sending || !text.trim()) return;
  sending = true;
  form.ariaBusy = "true";
  close();
  const { error, completed, refused } = await act({ send: text });
  sending = false;
  form.ariaBusy = null;
  if (box.value !== text || refused) return;
  if (error) suggest();
  else write(completed ?? "");
}
