// One message's element, in Discord's order: text, files, embeds, controls.
/** @import {Attachment, Control, Embed, Message} from "./types.js" */
import { act } from "./actions.js";
import { caption, optionsOf, pickFrom } from "./dialogs.js";
import { make } from "./dom.js";
import { link, markdown } from "./markdown.js";
import { room } from "./state.js";
import { timestamp } from "./times.js";

const BUTTON = 2;
const DRAW_ID = /^k1:t:\d+:\d+:draw:/;
const STYLES = ["", "primary", "", "success", "danger"];

/**
 * Draw `message` in `article`, over what that showed.
 * @param {HTMLElement} article
 * @param {Message} message
 */
export function draw(article, message) {
  const pictures = [...article.querySelectorAll(".picture")];
  const focused = article.contains(document.activeElement) && document.activeElement?.textContent;
  const rows = message.rows.map((row) =>
    make("div", { className: "row" }, ...row.map((item) => control(article, message, item))),
  );
  const controls = make("div", { className: "controls" }, ...rows);
  const content = message.loading ? `*${room.bot.name} is thinking…*` : message.content;
  article.classList.toggle("private", message.private);
  article.classList.toggle("board", Boolean(message.rows[0]?.[0].custom_id?.match(DRAW_ID)));
  article.classList.toggle("loading", message.loading);
  article.replaceChildren(
    byline(message),
    make("div", { className: "text" }, ...markdown(content)),
    ...message.files.map((file) => (file.width ? picture(file, pictures.shift()) : download(file))),
    ...message.embeds.map(embed),
    controls,
    message.private ? privateNote(message) : "",
  );
  const buttons = [...controls.querySelectorAll("button")];
  if (focused) {
    const same = buttons.find((button) => button.textContent === focused && !button.disabled);
    (same ?? article).focus({ preventScroll: true });
  }
}

/** @param {Message} message */
function byline({ asker, command, created }) {
  return make(
    "div",
    { className: "byline" },
    make("img", { src: "/icon.svg", alt: "", className: "avatar" }),
    make("strong", {}, room.bot.name),
    make("span", { className: "badge" }, "APP"),
    timestamp(new Date(created), "t"),
    command && make("span", { className: "cause" }, `${asker} used /${command}`),
  );
}

/**
 * @param {Attachment} file
 * @param {Element} [old] Used again, since it shows the last picture until the next has loaded.
 */
function picture({ url, alt, width, height }, old) {
  const image =
    old instanceof HTMLImageElement ? old : make("img", { className: "picture", loading: "lazy" });
  if (image === old) image.loading = "eager";
  image.style.setProperty("--shape", `${width / height}`);
  image.style.setProperty("--width", `${width}px`);
  return Object.assign(image, { alt, width, height, src: url });
}

/** @param {Attachment} file */
function download({ url, name, bytes }) {
  const size = make("small", {}, `${(bytes / 1024).toFixed(1)} KiB`);
  return make("a", { className: "file", href: url, download: name }, name, size);
}

/** @param {Embed} given */
function embed({ author, title, description, fields = [], footer, color }) {
  const text = (/** @type {string} */ source) =>
    make("div", { className: "text" }, ...markdown(source));
  const box = make(
    "div",
    { className: "embed" },
    author && make("small", {}, author.name),
    title && make("strong", {}, text(title)),
    description && text(description),
    ...fields.map(({ name, value }) =>
      make("div", {}, make("strong", {}, text(name)), text(value)),
    ),
    footer && make("small", {}, footer.text),
  );
  if (color) box.style.borderColor = `#${color.toString(16).padStart(6, "0")}`;
  return box;
}

/** @param {Message} message */
function privateNote({ id }) {
  const dismiss = make(
    "button",
    { type: "button", onclick: () => act({ dismiss: id }) },
    "Dismiss",
  );
  return make("p", { className: "private-note" }, "Only you can see this · ", dismiss);
}

/**
 * @param {HTMLElement} article
 * @param {Message} message
 * @param {Control} item
 */
function control(article, message, item) {
  if (item.url && /^(https?:\/|\/table)\//.test(item.url) && !item.disabled) {
    return Object.assign(link(item.url, caption(item)), { className: "control link" });
  }
  const button = make("button", { type: "button", disabled: item.disabled ?? false });
  /** @param {string[]} [values] */
  const press = async (values) => {
    article.ariaBusy = "true";
    button.classList.add("pressed");
    await act({ press: item.custom_id, message: message.id, values });
    button.classList.remove("pressed");
    article.ariaBusy = null;
  };
  if (item.type === BUTTON) {
    button.className = `control ${STYLES[item.style ?? 0] ?? ""}`;
    button.append(caption(item));
  } else {
    const picked = optionsOf(item).filter((option) => option.default);
    const label = picked.map((option) => option.label).join(", ") || item.placeholder;
    Object.assign(button, { className: "control select", ariaHasPopup: "dialog" });
    button.append(caption({ label: label ?? "Make a selection" }));
  }
  button.onclick = () => {
    if (article.ariaBusy || button.ariaDisabled) return;
    if (item.type === BUTTON) press();
    else pickFrom(item, press);
  };
  return button;
}
