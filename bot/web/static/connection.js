/** The socket. It comes back by itself, and sends again whatever was not answered. */

import { page } from "./page.js";

/** @import {Update} from "./types.js" */
/**
 * @typedef {object} Listener
 * @property {() => object} greeting Whose each new socket is, and what it shows.
 * @property {() => object[]} unanswered
 * @property {(update: Update) => void} updated
 * @property {(why: string) => void} dropped Nothing gets through, and it keeps trying.
 * @property {(why: string, signedOut: boolean) => void} ended It will not.
 */

const PROTOCOL = 2;
const RETRY_MS = [250, 1000, 2000, 4000, 8000];
// The server sends something more often than this, so silence means that the line is dead.
const SILENCE_MS = 25_000;
// While it works on an ask it sends something every second.
const WARN_MS = 2500;
const UNANSWERED_MS = 10_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #doubt = 0;
  #ended = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    const hurry = () => !this.#socket && !this.#ended && !document.hidden && this.#open();
    window.addEventListener("online", hurry);
    window.addEventListener("offline", () => this.#retry(""));
    document.addEventListener("visibilitychange", () => {
      this.send({ hidden: Number(document.hidden) });
      hurry();
    });
    this.#open();
  }

  /** @param {object} message It is left for the next connection if there is none now. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
  }

  /** Close it for good. */
  end() {
    this.#ended = true;
    this.#close();
  }

  /** A dead line looks open, so only the lack of an answer gives it away. */
  #expectAnswer() {
    this.#doubt ||= window.setTimeout(() => {
      this.#after(UNANSWERED_MS - WARN_MS, () => this.#retry(""));
      this.#warn("");
    }, WARN_MS);
  }

  #stopDoubting() {
    clearTimeout(this.#doubt);
    this.#doubt = 0;
  }

  /** @param {string} why */
  #warn(why) {
    this.listener.dropped(why || page.words[navigator.onLine ? "reconnecting" : "offline"]);
  }

  #open() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#after(SILENCE_MS, () => this.#retry(""));
    socket.onopen = () => {
      const own = { protocol: PROTOCOL, language: page.language, hidden: Number(document.hidden) };
      socket.send(JSON.stringify({ ...this.listener.greeting(), ...own }));
      for (const message of this.listener.unanswered()) this.send(message);
    };
    socket.onclose = () => this.#retry("");
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
  }

  /** @param {Update | {beat: true} | {refusal: string, then: string}} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#retry(""));
    this.#stopDoubting();
    if (!("refusal" in message)) {
      if (!("beat" in message)) this.listener.updated(message);
      // A busy server greets the page and then turns its asks away, which is no recovery.
      if (this.listener.unanswered().length) this.#expectAnswer();
      else this.#failures = 0;
    } else if (message.then === "retry") {
      this.#failures = Math.max(this.#failures, 2);
      this.#retry(message.refusal);
    } else {
      this.end();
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
    this.#warn(why);
  }

  #close() {
    this.#stopDoubting();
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
