// The connection to the demo. It comes back by itself when the demo does.
/** @import {News, Reply} from "./types.js" */
import { notify } from "./dom.js";
import { chosen } from "./state.js";

const RETRY_MS = 1000;
const STOPPED = "The demo has stopped. This page goes on once it is back on the same port.";

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<number, (reply: Reply) => void>} */
const waiting = new Map();
let requests = 0;

/**
 * Connect as the chosen player, in place of any earlier connection.
 * @param {(news: News) => void} hear
 */
export function connect(hear) {
  socket?.close();
  giveUpWaiting({});
  const own = new WebSocket(`ws://${location.host}/socket?player=${chosen.player}`);
  socket = own;
  own.onopen = () => notify();
  own.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (!news.reply) return hear(news);
    waiting.get(news.request)?.(news.reply);
    waiting.delete(news.request);
  };
  own.onclose = () => {
    if (socket !== own) return;
    notify(STOPPED);
    giveUpWaiting({ error: STOPPED });
    setTimeout(() => socket === own && connect(hear), RETRY_MS);
  };
}

/** @param {Reply} reply */
function giveUpWaiting(reply) {
  for (const resolve of waiting.values()) resolve(reply);
  waiting.clear();
}

/**
 * @param {object} request One of those that tab.py knows.
 * @returns {Promise<Reply>}
 */
export function ask(request) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ error: STOPPED });
  const id = ++requests;
  socket.send(JSON.stringify({ ...request, id, channel: chosen.channel, locale: chosen.locale }));
  return new Promise((resolve) => waiting.set(id, resolve));
}
