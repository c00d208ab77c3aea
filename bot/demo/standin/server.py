"""The stand-in's HTTP server."""

import math
import re
from functools import partial
from typing import Any, Self

import orjson
from aiohttp import web

from bot.demo.standin import limits
from bot.demo.standin.limits import Json, Refusal, Uploads
from bot.demo.standin.routes import ROUTES, Call
from bot.demo.standin.state import State

_FILE_PART = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')


class LocalDiscord(State):
    """A local Discord. Use `async with`, and point the bot at `api_url` and `gateway_url`."""

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=limits.REQUEST_SIZE)
        for name, (method, path, _) in ROUTES.items():
            app.router.add_route(method, f"/api/v10{path}", partial(self._serve, name))
        app.router.add_get("/gateway", partial(self._serve, "gateway"))
        app.router.add_route("*", "/{rest:.*}", self._unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}/api/v10"
        self.gateway_url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.gateway.close()
        await self._runner.cleanup()

    async def respond(self, route: str, request: web.Request, call: Call) -> web.StreamResponse:
        """Do what one request asks. Raises Refusal."""
        if route == "gateway":
            return await self.gateway.serve(request)
        signed = request.headers.get("Authorization") == f"Bot {self.token}"
        if not (signed or "token" in call.path):
            raise Refusal("401: Unauthorized", 401, 0, violation=False)
        result = ROUTES[route][2](call)
        return web.Response(status=204) if result is None else _json(result)

    async def _serve(self, route: str, request: web.Request) -> web.StreamResponse:
        try:
            call = Call(self, request.match_info, request.query, *await _read(request))
            return await self.respond(route, request, call)
        except ConnectionError:  # nobody is left to answer
            return web.Response(status=400)
        except Refusal as refusal:
            return self._refuse(route, refusal)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            return self._refuse(route, Refusal(f"a malformed request: {error!r}"))

    async def _unknown(self, request: web.Request) -> web.Response:
        return self._refuse("unknown route", Refusal(f"{request.method} {request.path}", 404, 0))

    def _refuse(self, route: str, refusal: Refusal) -> web.Response:
        if refusal.violation:
            self.on_violation(f"{route}: {refusal}")
        error: Json = {"code": refusal.code, "message": str(refusal)}
        if refusal.status != 429:
            return _json(error, refusal.status)
        answer = _json(error | {"retry_after": refusal.retry_after, "global": False}, 429)
        answer.headers["Retry-After"] = str(math.ceil(refusal.retry_after))
        return answer


def _json(data: object, status: int = 200) -> web.Response:
    # discord.py wants exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=orjson.dumps(data), status=status, headers=headers)


async def _read(request: web.Request) -> tuple[Any, Uploads]:
    """The JSON and the uploads. Split by hand, as aiohttp's reader would cost more than the bot."""
    try:
        raw = await request.read() if request.can_read_body else b""
    except web.HTTPRequestEntityTooLarge:
        raise Refusal("request: it is over 25 MiB", 413, 40005) from None
    boundary = request.headers.get("Content-Type", "").partition("boundary=")[2].strip('"')
    if not boundary:
        return orjson.loads(raw or b"{}"), {}
    body, files = {}, {}
    for part in raw.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part[:-2].partition(b"\r\n\r\n")
        if found := _FILE_PART.search(head):
            files[int(found[1])] = found[2].decode(), content
        else:
            body = orjson.loads(content)
    return body, files
