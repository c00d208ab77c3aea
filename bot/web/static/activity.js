/** Inside Discord: ask it for a code with which the server can learn who is playing. */

import { NotSignedIn, page } from "./page.js";

// The SDK waits for ever on a reply that it can't read, and after a reload.
const READY_MS = 10_000;
const CONSENT_MS = 120_000;

export async function authorize() {
  if (!page.application) throw new NotSignedIn(page.words.noActivity);
  try {
    const { DiscordSDK } = await import(new URL("sdk/index.mjs", location.href).href);
    const sdk = new DiscordSDK(page.application, { disableConsoleLogOverride: true });
    await within(READY_MS, sdk.ready());
    const request = { client_id: page.application, response_type: "code", state: "" };
    const asked = sdk.commands.authorize({ ...request, prompt: "none", scope: ["identify"] });
    const { code } = await within(CONSENT_MS, asked);
    return { code, instance: sdk.instanceId };
  } catch (cause) {
    throw new NotSignedIn(page.words.activityFailed, { cause });
  }
}

/**
 * @template T
 * @param {number} ms
 * @param {Promise<T>} step
 * @returns {Promise<T>}
 */
function within(ms, step) {
  return Promise.race([step, new Promise((_, reject) => setTimeout(reject, ms))]);
}
