// What this tab has chosen, and the room that it last heard of.
/** @import {Room} from "./types.js" */

/** Each tab has its own, and keeps them across reloads. */
export const chosen = {
  player: sessionStorage.getItem("player") ?? "",
  channel: sessionStorage.getItem("channel") ?? "",
  locale: sessionStorage.getItem("locale") ?? "en-US",
};

/**
 * @param {keyof typeof chosen} what
 * @param {string} value
 */
export function choose(what, value) {
  chosen[what] = value;
  sessionStorage.setItem(what, value);
}

/** @type {Room} */
export const room = {
  you: "",
  bot: { id: "", name: "" },
  users: [],
  channels: [],
  roles: [],
  languages: [],
  messages: [],
};
