/** Sign in and lay the table, or say why not. */

import { offerWayIn, prepareForOffline } from "./install.js";
import { deliverLeftovers, discardLeftovers } from "./outbox.js";
import { byId, NotSignedIn, page } from "./page.js";
import { closePanel } from "./panel.js";
import { forget, signIn } from "./sign-in.js";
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
  const undelivered = await deliverLeftovers(token, shut);
  byId("door").hidden = true;
  byId("table").hidden = false;
  new Table(token, undelivered || note, (why, signedOut) => {
    if (signedOut) {
      forget(token);
      discardLeftovers(token);
    }
    shut(why);
    offerWayIn(signedOut);
  });
} catch (error) {
  const signedOut = error instanceof NotSignedIn;
  shut(signedOut ? error.message : page.words.unreachable);
  offerWayIn(signedOut);
}
prepareForOffline();
