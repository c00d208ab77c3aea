"""The chat page's HTTP server. It answers this machine's own page, and no other site."""

import mimetypes
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo.room import Room
from bot.demo.tab import Tab

_STATIC = Path(__file__).parent / "static"
# By hand, since Windows may have a wrong type for scripts in its registry.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PICTURES = ("image/png", "image/gif", "image/webp", "image/jpeg")
_LARGEST_REQUEST = 2**17
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def chat_page(room: Room) -> web.Application:
    static = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}
    sockets: set[web.WebSocketResponse] = set()

    async def serve_static(request: web.Request) -> web.Response:
        path = static.get(request.match_info["name"] or "index.html")
        if path is None:
            raise web.HTTPNotFound
        kind = _TYPES[path.suffix]
        return web.Response(
            body=path.read_bytes(), content_type=kind, charset="utf-8", headers=_HEADERS
        )

    async def serve_file(request: web.Request) -> web.Response:
        files = (file for message in room.messages() for file in message.files)
        file = next((file for file in files if str(file.id) == request.match_info["id"]), None)
        if file is None:
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(file.name)[0]
        return web.Response(
            body=file.content,
            content_type=kind if kind in _PICTURES else "application/octet-stream",
            headers=_HEADERS | {"Cache-Control": "private, max-age=3600"},
        )

    async def serve_socket(request: web.Request) -> web.WebSocketResponse:
        wanted = (each for each in room.players if str(each.id) == request.query.get("player"))
        socket = web.WebSocketResponse(max_msg_size=_LARGEST_REQUEST, timeout=1)
        await socket.prepare(request)
        sockets.add(socket)
        try:
            await Tab(room, next(wanted, room.players[0])).serve(socket)
        finally:
            sockets.remove(socket)
        return socket

    async def close_sockets(_: web.Application) -> None:
        for socket in list(sockets):
            await socket.close()

    app = web.Application(middlewares=[_only_our_page])
    app.router.add_get("/socket", serve_socket)
    app.router.add_get("/files/{id}/{name}", serve_file)
    app.router.add_get("/{name:[^/]*}", serve_static)
    app.on_shutdown.append(close_sockets)
    return app


@web.middleware
async def _only_our_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    # Another site can point a name of its own at 127.0.0.1, and can open a socket to any address.
    if request.host.partition(":")[0] not in ("127.0.0.1", "localhost"):
        raise web.HTTPForbidden(text="Open the demo at 127.0.0.1 or localhost.")
    if request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    return await handler(request)
