/** Sign in and lay the table, or say why not. */

import { byId, page } from "./page.js";
import { closePanel } from "./panel.js";
import { forget, NotSignedIn, signIn } from "./sign-in.js";
import { Table } from "./table.js";

/** @param {string} why */
function shut(why) {
  closePanel();
  byId("table").hidden = true;
  byId("door").hidden = false;
  byId("why").textContent = why;
}

const { style } = document.documentElement;
style.setProperty("--sheet-size", page.sheet.size);
// A new link that opens in this tab changes only the part after the #.
window.addEventListener("hashchange", () => location.hash && location.reload());

try {
  const { token, note } = await signIn();
  byId("door").hidden = true;
  byId("table").hidden = false;
  new Table(token, note, (why, signedOut) => {
    if (signedOut) forget(token);
    shut(why);
  });
} catch (error) {
  shut(error instanceof NotSignedIn ? error.message : page.words.unreachable);
}
