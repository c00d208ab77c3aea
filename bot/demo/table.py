"""The browser table under the demo's own address, passed on to the port where the bot serves it."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import ClientError, ClientSession, ClientWebSocketResponse, WSMsgType, hdrs, web

_PASSED_IN = (hdrs.ACCEPT_ENCODING, hdrs.ACCEPT_LANGUAGE, hdrs.CONTENT_TYPE, hdrs.IF_NONE_MATCH)
_NOT_PASSED_OUT = ("connection", "content-length", "transfer-encoding")
_Socket = web.WebSocketResponse | ClientWebSocketResponse


def own_link(link: str, username: str) -> str:
    """`link`, but a link to the table gets this player's path: a browser has one sign-in a path."""
    return re.sub(r"^http://127\.0\.0\.1:\d+/table/", f"/table/{username}/", link)


class Table:
    def __init__(self, origin: str) -> None:
        self._origin = origin
        self.url = f"{origin}/table"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]

    def add_to(self, app: web.Application) -> None:
        app.router.add_route("*", "/table/{username}/{rest:.*}", self._pass_on)
        app.cleanup_ctx.append(self._connecting)

    async def _connecting(self, _: web.Application) -> AsyncIterator[None]:
        async with ClientSession(auto_decompress=False, skip_auto_headers=_PASSED_IN) as session:
            self._session = session
            yield

    async def _pass_on(self, request: web.Request) -> web.StreamResponse:
        url = f"http://127.0.0.1:{self.port}/{request.raw_path.split('/', 3)[3]}"
        headers = {name: request.headers[name] for name in _PASSED_IN if name in request.headers}
        if hdrs.ORIGIN in request.headers:  # the page's own, though perhaps as localhost
            headers[hdrs.ORIGIN] = self._origin
        browser = web.WebSocketResponse(timeout=1)
        try:
            if browser.can_prepare(request):
                async with self._session.ws_connect(url, headers=headers) as table:
                    await browser.prepare(request)
                    await asyncio.gather(_relay(browser, table), _relay(table, browser))
                return browser
            body = await request.read()
            async with self._session.request(
                request.method, url, headers=headers, data=body or None, allow_redirects=False
            ) as answer:
                kept = {k: v for k, v in answer.headers.items() if k.lower() not in _NOT_PASSED_OUT}
                return web.Response(body=await answer.read(), status=answer.status, headers=kept)
        except ClientError:
            raise web.HTTPBadGateway(text="The demo is stopping.") from None


async def _relay(source: _Socket, target: _Socket) -> None:
    with suppress(ConnectionError):
        async for frame in source:
            if frame.type is WSMsgType.TEXT:
                await target.send_str(frame.data)
    await target.close()
