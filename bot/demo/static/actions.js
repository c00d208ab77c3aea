/** @import {Reply} from "./types.js" */
import { fillIn } from "./dialogs.js";
import { notify } from "./dom.js";
import { ask } from "./socket.js";

// An answer that is posted to the channel can come a little after the request has been taken.
const STRAGGLER_MS = 3000;
let awaited = 0;

/** Whether a message that comes now is likely to answer something that this tab did. */
export const awaitsAnswer = () => awaited > 0;

/**
 * Ask for something, and show the error or the modal that comes of it.
 * @param {object} request
 * @returns {Promise<Reply>}
 */
export async function act(request) {
  notify();
  awaited++;
  const reply = await ask(request);
  setTimeout(() => awaited--, STRAGGLER_MS);
  if (reply.error) notify(reply.error);
  if (reply.modal) fillIn(reply.modal, (submit) => ask({ submit }));
  return reply;
}
