"""Serving an aiohttp application, with limits on connections that have not signed in.

Behind a proxy, every connection comes from one address. So nobody is refused: the oldest connection
is closed to make room, and a player, who needs only a moment to sign in, gets through a flood.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from typing import Any, cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from bot.config import ConfigError

SECONDS = 30.0  # to begin a request, and then to finish it and begin the next
BROKEN_REQUEST = (ConnectionError, HttpProcessingError, web.RequestPayloadError)


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, setting: str, most: int
) -> AsyncIterator[None]:
    """Serve `app`, keeping up to `most` silent connections and `most` that have made a request.

    Raises ConfigError, naming `setting`_PORT and _HOST, if the address can't be listened on.
    """
    app.middlewares.insert(0, _note_request)
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    server, silent, heard = cast(web.Server, runner.server), _Queue(most), _Queue(most)
    try:
        try:
            # A whole backlog is accepted at once, and must not push out the last before it is read.
            listener = await asyncio.get_running_loop().create_server(
                lambda: _Connection(server, silent, heard), host, port, backlog=most // 4
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            raise ConfigError(
                f"Can't listen on {host} port {port}: "
                f"{os.strerror(number) if number > 0 else error}. "
                f"Change {setting}_PORT or {setting}_HOST."
            ) from None
        with closing(listener):
            yield
    finally:
        await runner.cleanup()


@contextmanager
def signed_in(request: web.Request) -> Iterator[None]:
    """Lift the time limit and the cap from a request's connection."""
    connection = cast(_Connection, request.protocol)
    connection.leave_queue()
    try:
        yield
    finally:
        connection.note_request()


@web.middleware
async def _note_request(request: web.Request, handler: Handler) -> web.StreamResponse:
    cast(_Connection, request.protocol).note_request()
    return await handler(request)


class _Queue:
    """Connections, oldest first. Each is closed when its time is up, or to make room."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._timers: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def add(self, line: asyncio.Transport) -> None:
        if len(self._timers) >= self._most:
            oldest = next(iter(self._timers))
            self.remove(oldest)
            oldest.abort()
        self._timers[line] = asyncio.get_running_loop().call_later(SECONDS, line.abort)

    def remove(self, line: asyncio.Transport) -> None:
        if timer := self._timers.pop(line, None):
            timer.cancel()


class _Connection(web.RequestHandler):
    def __init__(self, server: web.Server, silent: _Queue, heard: _Queue) -> None:
        options: dict[str, Any] = {"access_log": None, "auto_decompress": False}
        super().__init__(server, loop=asyncio.get_running_loop(), **options)
        self._silent, self._heard = silent, heard
        self._line: asyncio.Transport | None = None  # aiohttp drops its own before it has closed

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._line = cast(asyncio.Transport, transport)
        self._silent.add(self._line)

    def connection_lost(self, exc: BaseException | None) -> None:
        self.leave_queue()
        self._line = None
        super().connection_lost(exc)

    def note_request(self) -> None:
        self.leave_queue()
        if self._line:
            self._heard.add(self._line)

    def leave_queue(self) -> None:
        if self._line:
            self._silent.remove(self._line)
            self._heard.remove(self._line)

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Answer 400 where aiohttp itself fails on a header that is not ASCII."""
        if isinstance(exc, ValueError) and not all(map(str.isascii, request.headers.values())):
            status, exc = 400, HttpProcessingError()
        return super().handle_error(request, status, exc, message)

    def log_exception(self, *args: Any, **options: Any) -> None:
        """Log the server's own faults, and not a request that was broken or dropped."""
        if not isinstance(options.get("exc_info"), BROKEN_REQUEST):
            super().log_exception(*args, **options)
