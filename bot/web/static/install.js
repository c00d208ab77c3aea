/** The table on a home screen, where there is no address bar and no reload button. */

import { byId, make, page } from "./page.js";

// Anything may stand around the link, as a phone copies a message whole.
const LINK = /#(?:[\w-]+\.)?[\w-]{43}/;

/** Have `worker.js` stand in for the page whenever that can't be fetched. */
export function prepareForOffline() {
  if (window.top !== window) return;
  const { name, offline, down } = page.words;
  const words = new URLSearchParams({ language: page.language, name, offline, down });
  const rules = { createScriptURL: () => `worker.js?${words}` };
  const policy = Reflect.get(window, "trustedTypes")?.createPolicy("worker", rules) ?? rules;
  // Without one, as in some private windows, the browser shows its own error.
  navigator.serviceWorker?.register(policy.createScriptURL("")).catch(() => {});
}

/**
 * Give an installed copy a way on from the door.
 * @param {boolean} signedOut A link from Discord opens in the browser, so it has to be pasted.
 */
export function offerWayIn(signedOut) {
  if (!matchMedia("(display-mode: standalone)").matches && !Reflect.get(navigator, "standalone")) {
    return;
  }
  const input = Object.assign(make("input"), { autocomplete: "off", required: true });
  const form = make(
    "form",
    "",
    make("button", "button primary", page.words[signedOut ? "signIn" : "reload"]),
  );
  if (signedOut) form.prepend(make("label", "", page.words.pasteLink, input));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const link = LINK.exec(input.value)?.[0];
    if (link) history.replaceState(null, "", link);
    if (link || !signedOut) return location.reload();
    input.ariaInvalid = "true";
    byId("why").textContent = page.words.signedOut;
  });
  byId("door").querySelector("form")?.remove();
  byId("door").append(form);
}
