"""The table's routes, and the checks and headers that they share."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from bot.config import ConfigError, Settings
from bot.facts.errors import StoreError
from bot.listening import BROKEN_REQUEST, listening
from bot.pages.entry import Entry
from bot.play.accounts.sign_ins import locale_of
from bot.play.refusals import Refusal
from bot.web import limits
from bot.web.activity import Activity, NotVouched
from bot.web.asks import BadAsk, Fields
from bot.web.files import SDK_PACKAGE, SDK_VERSION, File, Files, find_sdk
from bot.web.manifest import ICON_SIZES, icon, manifest
from bot.web.page import page_html
from bot.web.request import Connection
from bot.web.sockets import Sockets
from bot.web.wording import browsers_language, wording
from bot.words import table as words
from bot.words.failures import failure_text
from bot.words.languages import language_of
from bot.words.markup import PLAIN
from bot.words.saying import speak, speaking
from render.themes import THEMES

NO_SDK = (
    "DISCORD_CLIENT_SECRET is set, but the Activity's SDK is not installed. "
    f"Run `npm install --no-save {SDK_PACKAGE}@{SDK_VERSION}` in this folder."
)
APPLICATION_HEADER = "Klondike-Application"  # tells `klondike doctor` whose table this is
_DISCORD = "https://discord.com https://*.discord.com https://*.discordapp.com"

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@asynccontextmanager
async def serving_table(
    entry: Entry, settings: Settings, connection: Connection
) -> AsyncIterator[None]:
    """Serve the table. Raises ConfigError if its port can't be opened or the SDK is missing."""
    assert settings.web_port is not None
    app = _Routes(entry, settings, connection).app()
    host, port = settings.web_host, settings.web_port
    async with listening(app, host, port, "KLONDIKE_WEB", limits.MOST_STRANGERS):
        yield


class _Routes:
    def __init__(self, entry: Entry, settings: Settings, connection: Connection) -> None:
        self._services = entry.services
        self._address = URL(settings.web_url or "")
        self._application_id = connection.application_id
        self._activity = Activity(settings, connection) if settings.client_secret else None
        sdk = find_sdk() if self._activity else None
        if self._activity and not sdk:
            raise ConfigError(NO_SDK)
        self._files = Files(sdk)
        self._sockets = Sockets(entry, connection)
        self._links = limits.Rate(limits.SIGN_INS_AT_ONCE, limits.SIGN_INS_A_SECOND, time.monotonic)
        self._activities = limits.Rate(
            limits.ACTIVITIES_AT_ONCE, limits.ACTIVITIES_A_SECOND, time.monotonic
        )

    def app(self) -> web.Application:
        app = web.Application(client_max_size=limits.MOST_BYTES, middlewares=[_in_words])
        # A proxy may pass the path's prefix on, or take it off.
        for prefix in {"", self._address.path.rstrip("/")}:
            app.router.add_get(f"{prefix}/", self._page)
            app.router.add_get(prefix + "/files/{version}/{name}", self._own_file)
            app.router.add_get(f"{prefix}/manifest.json", self._manifest)
            app.router.add_get(prefix + r"/icons/{size:[0-9]{3}}.png", self._icon)
            app.router.add_get(f"{prefix}/worker.js", self._worker)
            app.router.add_get(prefix + "/cards/{theme}.webp", self._cards)
            app.router.add_get(prefix + "/sdk/{name:.+}", self._sdk_file)
            app.router.add_get(f"{prefix}/socket", self._socket)
            app.router.add_post(f"{prefix}/sign-in", self._sign_in)
            app.router.add_post(f"{prefix}/activity", self._activity_sign_in)
            if prefix:
                app.router.add_get(prefix, self._to_page)
        app.on_response_prepare.append(self._add_headers)
        app.on_shutdown.append(lambda _: self._sockets.close())
        return app

    async def _page(self, request: web.Request) -> web.Response:
        sheet, _ = await self._files.sheet(next(iter(THEMES)))
        application = self._activity.connection.application_id() if self._activity else None
        page = page_html(self._files, sheet, application)
        response = File(page.encode(), "text/html").response(request)
        response.headers["Vary"] += ", Accept-Language"
        return response

    async def _to_page(self, _: web.Request) -> web.Response:
        raise web.HTTPPermanentRedirect(f"{self._address}/")

    async def _own_file(self, request: web.Request) -> web.Response:
        file = self._files.own.get(request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        return file.response(request, request.match_info["version"] == self._files.version)

    async def _manifest(self, request: web.Request) -> web.Response:
        response = manifest().response(request)
        response.headers["Vary"] += ", Accept-Language"
        return response

    async def _icon(self, request: web.Request) -> web.Response:
        if (size := int(request.match_info["size"])) not in ICON_SIZES:
            raise web.HTTPNotFound
        return (await asyncio.to_thread(icon, size)).response(request)

    async def _worker(self, request: web.Request) -> web.Response:
        """Serve the service worker beside the page, as it may act only for its own folder."""
        return self._files.own["worker.js"].response(request)

    async def _sdk_file(self, request: web.Request) -> web.Response:
        file = self._files.sdk.get(request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        return file.response(request)

    async def _cards(self, request: web.Request) -> web.Response:
        if request.match_info["theme"] not in THEMES:
            raise web.HTTPNotFound
        _, file = await self._files.sheet(request.match_info["theme"])
        return file.response(request)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not self._is_ours(request):
            return self._wrong_origin()
        return await self._sockets.serve(request)

    async def _sign_in(self, request: web.Request) -> web.Response:
        if not self._is_ours(request):
            return self._wrong_origin()
        given = Fields.read(await request.read())
        sign_ins, link = self._services.sign_ins, given.text("link")
        if locale := locale_of(link):
            speak(language_of(locale))
        if not (sign_ins.is_new(link) or self._links.allows()):
            return _refuse(429, words.crowded())
        if token := await sign_ins.spend(link, given.text("replaces", "")):
            return web.json_response({"token": token})
        return web.json_response({"refusal": words.spent_link(), "wording": wording()}, status=403)

    async def _activity_sign_in(self, request: web.Request) -> web.Response:
        if self._activity is None:
            return _refuse(404, words.no_activity())
        if not self._is_ours(request):
            return self._wrong_origin()
        given = Fields.read(await request.read())
        if not self._activities.allows():
            return _refuse(429, words.crowded())
        try:
            who = await self._activity.caller(given.text("code"), given.text("instance"))
        except NotVouched:
            return _refuse(403, words.activity_failed())
        return web.json_response({"token": await self._services.sign_ins.from_activity(who)})

    def _origins(self) -> list[str]:
        return [str(self._address.origin()), *([self._activity.origin] if self._activity else [])]

    def _is_ours(self, request: web.Request) -> bool:
        return request.headers.get("Origin") in self._origins()

    def _wrong_origin(self) -> web.Response:
        return _refuse(403, words.wrong_address(f"{self._address}".rstrip("/") + "/"))

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        # Safari before 15.4 does not count a socket as 'self'.
        sockets = " ".join(origin.replace("http", "ws", 1) for origin in self._origins())
        policy = (
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "manifest-src 'self'",
            "img-src 'self' data:",
            f"connect-src 'self' {sockets}",
            "base-uri 'none'",
            "form-action 'none'",
            "require-trusted-types-for 'script'",
            f"frame-ancestors 'self' {_DISCORD}" if self._activity else "frame-ancestors 'none'",
        )
        response.headers["Content-Security-Policy"] = "; ".join(policy)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers[APPLICATION_HEADER] = str(self._application_id() or "")
        response.headers.setdefault("Cache-Control", "no-store")


@web.middleware
async def _in_words(request: web.Request, handler: _Handler) -> web.StreamResponse:
    with speaking(browsers_language(request.headers.get("Accept-Language", "")), PLAIN):
        try:
            return await handler(request)
        except web.HTTPRequestEntityTooLarge:
            return _refuse(413, words.too_large())
        except (BadAsk, *BROKEN_REQUEST):
            return _refuse(400, words.unreadable())
        except (Refusal, StoreError) as error:
            return _refuse(429 if isinstance(error, Refusal) else 503, failure_text(error))


def _refuse(status: int, why: str) -> web.Response:
    return web.json_response({"refusal": why}, status=status)
