// Starts the page, and looks after what is around the messages: players, channels and language.
/** @import {News} from "./types.js" */
import { act } from "./actions.js";
import { startComposer } from "./composer.js";
import { byId, make } from "./dom.js";
import { remove, show, showChannel } from "./feed.js";
import { connect } from "./socket.js";
import { choose, chosen, room } from "./state.js";
import { refreshRelativeTimes } from "./times.js";

const menu = byId("menu", HTMLElement);
const language = byId("language", HTMLSelectElement);
/** @type {Set<string>} */
const unreadChannels = new Set();

/** @param {News} news */
function hear(news) {
  if (news.room) {
    Object.assign(room, news.room);
    choose("player", room.you);
    const known = room.channels.some(({ id }) => id === chosen.channel);
    enter(known ? chosen.channel : room.channels[0].id);
    drawPlayers();
    language.replaceChildren(...room.languages.map(({ id, name }) => new Option(name, id)));
    language.value = chosen.locale;
    document.body.ariaBusy = null;
  }
  if (news.gone) remove(news.gone);
  if (news.message) {
    show(news.message);
    if (news.message.channel !== chosen.channel) {
      unreadChannels.add(news.message.channel);
      drawChannels();
    }
  }
}

/** @param {string} channel */
function enter(channel) {
  choose("channel", channel);
  unreadChannels.delete(channel);
  drawChannels();
  showChannel();
}

function drawChannels() {
  const buttons = room.channels.map(({ id, name }) => {
    const button = make("button", { type: "button", onclick: () => enter(id) }, `# ${name}`);
    button.classList.toggle("unread", unreadChannels.has(id));
    if (id === chosen.channel) {
      button.ariaCurrent = "true";
      byId("channel-name", HTMLElement).textContent = `# ${name}`;
      byId("channel-start", HTMLElement).textContent = `This is the start of #${name}.`;
    }
    return button;
  });
  byId("channels", HTMLElement).replaceChildren(...buttons);
  byId("open-menu", HTMLElement).classList.toggle("unread", unreadChannels.size > 0);
}

function drawPlayers() {
  const players = byId("players", HTMLElement);
  const hadFocus = players.contains(document.activeElement);
  const buttons = room.users.map(({ id, name }) => {
    const button = make("button", { type: "button", ariaPressed: `${id === room.you}` }, name);
    button.onclick = () => {
      choose("player", id);
      enterRoom();
    };
    return button;
  });
  players.replaceChildren(...buttons);
  if (hadFocus) buttons.find((button) => button.ariaPressed === "true")?.focus();
}

function enterRoom() {
  document.body.ariaBusy = "true";
  connect(hear);
}

language.onchange = () => {
  choose("locale", language.value);
  showChannel();
};
menu.onclick = ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  menu.togglePopover(false);
  if (target.dataset.send) act({ send: target.dataset.send });
};
byId("table", HTMLElement).onclick = async () => {
  const { link } = await act({ table: true });
  // A browser may refuse a new tab once the tap is a moment old.
  if (link && !window.open(link)) location.assign(link);
};
startComposer();
setInterval(refreshRelativeTimes, 1000);
enterRoom();
