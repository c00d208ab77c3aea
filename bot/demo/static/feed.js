// The chosen channel's messages, and where they are scrolled to.
/** @import {Message} from "./types.js" */
import { byId, make } from "./dom.js";
import { draw } from "./message.js";
import { chosen, room } from "./state.js";

const NEAR_END_PX = 40;
const feed = byId("feed", HTMLElement);
const list = byId("messages", HTMLElement);
let atEnd = true;

feed.addEventListener("scroll", () => {
  atEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < NEAR_END_PX;
});
// A phone's keyboard, or a notice, takes room from the feed.
new ResizeObserver(() => atEnd && scrollToEnd()).observe(feed);

function scrollToEnd() {
  feed.scrollTop = feed.scrollHeight;
  atEnd = true;
}

export function showChannel() {
  list.replaceChildren();
  for (const message of room.messages) if (message.channel === chosen.channel) add(message);
  scrollToEnd();
}

/** @param {Message} message */
function add(message) {
  const article = make("article", {
    id: `message-${message.id}`,
    className: "message",
    tabIndex: -1,
  });
  draw(article, message);
  list.append(article);
  return article;
}

/**
 * Show a message that is new or edited.
 * @param {Message} message
 */
export function show(message) {
  const at = room.messages.findIndex(({ id }) => id === message.id);
  room.messages[at < 0 ? room.messages.length : at] = message;
  if (message.channel !== chosen.channel) return;
  const article = document.getElementById(`message-${message.id}`);
  if (article) return edit(article, message);
  const yours = room.users.some(({ id, name }) => id === room.you && name === message.asker);
  const added = add(message);
  if (!(atEnd || yours)) return;
  scrollToEnd();
  // A page of text is read from its top.
  if (!added.querySelector(".picture") && added.offsetHeight > feed.clientHeight)
    added.scrollIntoView();
}

/**
 * @param {HTMLElement} article
 * @param {Message} message
 */
function edit(article, message) {
  const controls = () => (article.querySelector(".controls") ?? article).getBoundingClientRect();
  const before = controls().top;
  draw(article, message);
  if (article.ariaBusy) {
    // The buttons stay under the finger, unless that would leave some of them out of sight.
    feed.scrollTop += controls().top - before;
    feed.scrollTop += Math.max(controls().bottom + 4 - feed.getBoundingClientRect().bottom, 0);
  } else if (atEnd) {
    scrollToEnd();
  }
}

/** @param {string} id */
export function remove(id) {
  room.messages = room.messages.filter((message) => message.id !== id);
  document.getElementById(`message-${id}`)?.remove();
}
