/** Getting this browser's token: from a link, from the last visit, or from Discord. */

import { NotSignedIn, page, reword } from "./page.js";
import { KEY, withStorage } from "./storage.js";

/** @returns {Promise<{token: string, note: string}>} */
export async function signIn() {
  if (new URLSearchParams(location.search).has("frame_id")) {
    const { authorize } = await import("./activity.js");
    return { token: await exchange("activity", await authorize()), note: "" };
  }
  const link = location.hash.slice(1);
  const kept = withStorage((storage) => storage.getItem(KEY));
  if (!link) {
    if (!kept) throw new NotSignedIn(page.words.signedOut);
    return { token: kept, note: "" };
  }
  try {
    const token = await exchange("sign-in", { link, replaces: kept ?? "" });
    withStorage((storage) => storage.setItem(KEY, token));
    dropLink();
    return { token, note: "" };
  } catch (error) {
    // People tap the same link again, and this browser may be the one that spent it.
    if (!kept || !(error instanceof NotSignedIn)) throw error;
    dropLink();
    return { token: kept, note: page.words.stillSignedIn };
  }
}

/** @param {string} token It is left alone if another tab has stored a newer one. */
export function forget(token) {
  withStorage((storage) => storage.getItem(KEY) === token && storage.removeItem(KEY));
}

/**
 * @param {string} path
 * @param {object} proof
 * @returns {Promise<string>}
 */
async function exchange(path, proof) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(proof) });
  const { token, refusal, wording } = await response.json();
  if (wording) reword(wording);
  if (!token) throw new NotSignedIn(refusal);
  return token;
}

function dropLink() {
  history.replaceState(null, "", location.pathname + location.search);
}
