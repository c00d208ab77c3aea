// The chosen channel's messages, and where they are scrolled to.
/** @import {Message} from "./types.js" */
import { awaitsAnswer } from "./actions.js";
import { byId, make } from "./dom.js";
import { holdChanged, placesIn } from "./holding.js";
import { draw } from "./message.js";
import { chosen, room } from "./state.js";

const NEAR_END_PX = 40;
const feed = byId("feed", HTMLElement);
const list = byId("messages", HTMLElement);
let atEnd = true;

feed.addEventListener("scroll", () => {
  atEnd = isAtEnd();
});
// A phone's keyboard, or a notice, takes room from the feed.
new ResizeObserver(() => atEnd && scrollToEnd()).observe(feed);

addEventListener("resize", () => fit(...list.children));

/**
 * Tell each board's picture how much room its words and buttons take, so that all fit together.
 * @param {Element[]} articles
 */
function fit(...articles) {
  const boards = articles.filter((article) => article.matches(".board"));
  const heights = boards.map((board) => {
    const spared = [...board.querySelectorAll(".byline, .picture")];
    return spared.reduce((left, part) => left - part.clientHeight, board.clientHeight);
  });
  for (const [at, board] of boards.entries())
    if (board instanceof HTMLElement) board.style.setProperty("--around", `${heights[at]}px`);
}

/**
 * Bring a message into view. If it is too tall, a board shows its buttons and a page its top.
 * @param {HTMLElement} article
 */
function reveal(article) {
  const fromTop = !article.matches(".board") && article.offsetHeight > feed.clientHeight;
  article.scrollIntoView({ block: fromTop ? "start" : "end" });
  atEnd = isAtEnd();
}

function isAtEnd() {
  return feed.scrollHeight - feed.scrollTop - feed.clientHeight < NEAR_END_PX;
}

function scrollToEnd() {
  feed.scrollTop = feed.scrollHeight;
  atEnd = true;
}

export function showChannel() {
  list.replaceChildren();
  for (const message of room.messages) if (message.channel === chosen.channel) add(message);
  fit(...list.children);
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
  fit(added);
  if (atEnd || yours || awaitsAnswer()) reveal(added);
  holdChanged(added, []);
}

/**
 * @param {HTMLElement} article
 * @param {Message} message
 */
function edit(article, message) {
  const controls = () => (article.querySelector(".controls") ?? article).getBoundingClientRect();
  const title = () => article.querySelector(".text")?.textContent?.split("\n")[0];
  const before = { top: controls().top, title: title(), places: placesIn(article) };
  const wasLoading = article.matches(".loading");
  const wasBoard = article.matches(".board");
  draw(article, message);
  fit(article);
  if (wasLoading && atEnd) {
    reveal(list.lastElementChild instanceof HTMLElement ? list.lastElementChild : article);
  } else if (article.ariaBusy) {
    // The buttons stay under the finger, unless that would leave some of them out of sight.
    feed.scrollTop += controls().top - before.top;
    feed.scrollTop += Math.max(controls().bottom + 4 - feed.getBoundingClientRect().bottom, 0);
    const turned = title() !== before.title && !(wasBoard && article.matches(".board"));
    if (turned && article.getBoundingClientRect().top < feed.getBoundingClientRect().top)
      reveal(article);
  } else if (atEnd) {
    scrollToEnd();
  }
  holdChanged(article, before.places);
}

/** @param {string} id */
export function remove(id) {
  room.messages = room.messages.filter((message) => message.id !== id);
  document.getElementById(`message-${id}`)?.remove();
}
