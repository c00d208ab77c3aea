/**
 * The service worker. When the page can't be fetched it says why, in place of the browser's own
 * error, and keeps trying. It caches nothing, so it can never serve an outdated table.
 */

/** @typedef {Event & {request: Request, respondWith: (answer: Promise<Response>) => void}} Fetch */

const TABLE = new URL("./", location.href).pathname;
// `install.js` puts the words into this script's own address.
const WORDS = new URLSearchParams(location.search);
const PROXY_FAILURES = [502, 503, 504];

addEventListener("install", () => Reflect.get(self, "skipWaiting").call(self));

addEventListener("fetch", (event) => {
  const { request } = /** @type {Fetch} */ (event);
  if (request.mode !== "navigate" || new URL(request.url).pathname !== TABLE) return;
  /** @type {Fetch} */ (event).respondWith(
    fetch(request).then((got) => (PROXY_FAILURES.includes(got.status) ? apology() : got), apology),
  );
});

function apology() {
  /** @param {string} name */
  const word = (name) => (WORDS.get(name) ?? "").replace(/[&<"]/g, (c) => `&#${c.charCodeAt(0)};`);
  const html = `<!doctype html>
<html lang="${word("language")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${word("name")}</title>
<style>
  body { display: grid; min-height: 100vh; margin: 0 24px; place-content: center;
    background: #0f5233; color: #fff; font: 18px/1.5 system-ui; text-align: center }
</style>
<main><h1>${word("name")}</h1><p id="why">${word(navigator.onLine ? "down" : "offline")}</p></main>
<script>
  const retry = () => fetch("./", { method: "HEAD" }).then((got) => got.ok && location.reload(), () => {});
  addEventListener("online", retry);
  setInterval(retry, 5000);
</script>`;
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}
