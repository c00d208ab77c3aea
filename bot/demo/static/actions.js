/** @import {Reply} from "./types.js" */
import { fillIn } from "./dialogs.js";
import { notify } from "./dom.js";
import { ask } from "./socket.js";

/**
 * Ask for something, and show the error or the modal that comes of it.
 * @param {object} request
 * @returns {Promise<Reply>}
 */
export async function act(request) {
  notify();
  const reply = await ask(request);
  if (reply.error) notify(reply.error);
  if (reply.modal) fillIn(reply.modal, (submit) => ask({ submit }));
  return reply;
}
