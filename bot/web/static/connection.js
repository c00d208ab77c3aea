/** The socket. It comes back by itself, and sends again whatever was not answered. */

/** @import {Update} from "./types.js" */
/**
 * @typedef {object} Listener
 * @property {() => object} greeting The first message of each connection.
 * @property {() => object[]} unanswered
 * @property {(update: Update) => void} updated
 * @property {(why: string) => void} dropped It will try again. `why` may be empty.
 * @property {(why: string, signedOut: boolean) => void} ended It will not.
 */

const RETRY_MS = [250, 1000, 2000, 4000, 8000];
// The server sends something more often than this, so silence means that the line is dead.
const SILENCE_MS = 25_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #ended = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    const hurry = () => !this.#socket && !this.#ended && !document.hidden && this.#open();
    window.addEventListener("online", hurry);
    window.addEventListener("offline", () => this.#retry(""));
    document.addEventListener("visibilitychange", hurry);
    this.#open();
  }

  /** @param {object} message It is left for the next connection if there is none now. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #open() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#after(SILENCE_MS, () => this.#retry(""));
    socket.onopen = () => {
      for (const message of [this.listener.greeting(), ...this.listener.unanswered()]) {
        this.send(message);
      }
    };
    socket.onclose = () => this.#retry("");
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
  }

  /** @param {Update | {beat: true} | {refusal: string, then: string}} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#retry(""));
    if ("beat" in message) return;
    if (!("refusal" in message)) {
      this.#failures = 0;
      this.listener.updated(message);
    } else if (message.then === "retry") {
      this.#failures = Math.max(this.#failures, 2);
      this.#retry(message.refusal);
    } else {
      this.#ended = true;
      this.#close();
      this.listener.ended(message.refusal, message.then === "sign in");
    }
  }

  /** @param {string} why */
  #retry(why) {
    if (this.#ended) return;
    this.#close();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a restart does not bring every page back in the same instant.
    this.#after(wait * (0.75 + Math.random() / 2), () => this.#open());
    this.listener.dropped(why);
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, ms);
  }
}
