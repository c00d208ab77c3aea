"""The pages' sockets: let in or turned away, read in order, and told of changes."""

import asyncio
import logging
import time
from collections import defaultdict
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web
from cachetools import LRUCache

from bot.play.changes import Change
from bot.play.services import Services
from bot.store.errors import StoreError
from bot.web import limits
from bot.web.asks import BadAsk, Fields
from bot.web.listeners import Listeners
from bot.web.messages import Closing, Then
from bot.web.progress import Progress
from bot.web.visit import Visit
from bot.words import table as words

_log = logging.getLogger(__name__)
# Many changes of a race come to one look at its standings.
_REST_SECONDS = 0.1


class _Socket:
    def __init__(self) -> None:
        # Up to this size, a message that is too large still gets a refusal in words.
        self.line = web.WebSocketResponse(max_msg_size=8 * limits.MOST_BYTES, compress=False)
        self.rate = limits.Rate(limits.ASKS_AT_ONCE, limits.ASKS_A_SECOND, time.monotonic)
        self.changed = asyncio.Event()
        self.over = self.answering = False

    async def receive(self) -> Fields:
        """Raises Closing, BadAsk, or ConnectionError once the page has gone."""
        message = await self.line.receive()
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            raise ConnectionError
        if len(message.data) > limits.MOST_BYTES:
            raise Closing(words.too_large(), Then.STOP)
        if not self.rate.allows():
            raise Closing(words.too_fast(), Then.RETRY)
        return Fields.read(message.data)

    async def send(self, message: object) -> None:
        async with asyncio.timeout(limits.SEND_SECONDS):
            await self.line.send_frame(orjson.dumps(message), WSMsgType.TEXT)

    async def close(self, closing: Closing) -> None:
        with suppress(ConnectionError, TimeoutError):
            await self.send({"refusal": closing.refusal, "then": closing.then})
            async with asyncio.timeout(1):
                await self.line.close()


class Sockets:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._count = 0
        self._by_player: defaultdict[int, dict[_Socket, Visit]] = defaultdict(dict)
        self._progress: LRUCache[tuple[int, str], Progress] = LRUCache(4 * limits.MOST_SOCKETS)
        self._listeners: Listeners[tuple[_Socket, Visit]] = Listeners()
        services.changes.subscribe(self._heard)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = _Socket()
        await socket.line.prepare(request)
        self._count += 1
        try:
            if self._count > limits.MOST_SOCKETS:
                raise Closing(words.crowded(), Then.RETRY)
            await self._converse(socket)
        except (ConnectionError, TimeoutError):
            pass
        except Exception as error:
            await socket.close(_closing_for(error))
        finally:
            self._count -= 1
        return socket.line

    async def close(self) -> None:
        """Answer what is in hand, and tell each page to come back."""

        async def part(socket: _Socket, visit: Visit) -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(2), visit.progress.lock:
                    await socket.close(Closing("", Then.RETRY))

        await asyncio.gather(
            *(part(*each) for own in self._by_player.values() for each in own.items())
        )

    async def _converse(self, socket: _Socket) -> None:
        async with asyncio.timeout(limits.GREETING_SECONDS):
            greeting = await socket.receive()
        token = greeting.text("token")
        visitor = await self._services.sign_ins.visitor(token)
        if visitor is None:
            raise Closing(words.signed_out(), Then.SIGN_IN)
        player_id = visitor.who.id
        progress = self._progress.setdefault((player_id, greeting.text("page")[:40]), Progress())
        visit = Visit(self._services, token, visitor, progress, greeting.text("language", ""))
        own = self._by_player[player_id]
        own[socket] = visit
        watcher = None
        try:
            await self._make_room(own, socket)
            self._listeners.set_topics((socket, visit), visit.topics)
            async with progress.lock:
                first = await visit.begin(greeting.number("game"), greeting.flag("shared"))
                await socket.send(first)
            self._listen(socket, visit)
            watcher = asyncio.create_task(self._watch(socket, visit))
            while True:
                ask = await socket.receive()
                async with progress.lock:
                    # What a closed socket still holds, the page sends again on its next.
                    if socket.line.closed:
                        return
                    socket.answering = True
                    await socket.send(await visit.answer(ask))
                    socket.answering = False
                self._listen(socket, visit)
        finally:
            socket.over = True
            socket.changed.set()
            own.pop(socket, None)
            if not own and self._by_player.get(player_id) is own:
                del self._by_player[player_id]
            self._listeners.remove((socket, visit))
            if watcher is not None:
                await watcher

    async def _make_room(self, own: dict[_Socket, Visit], new: _Socket) -> None:
        """The newest tab wins, since an old socket may be one whose phone has long gone."""
        same_page = [
            old for old in own if old is not new and own[old].progress is own[new].progress
        ]
        others = [old for old in own if old not in same_page]
        leaving = same_page + others[: -limits.MOST_FOR_ONE_PLAYER]
        for old in leaving:
            del own[old]
        closing = Closing(words.too_many_tabs(limits.MOST_FOR_ONE_PLAYER), Then.STOP)
        await asyncio.gather(*(old.close(closing) for old in leaving))

    async def _watch(self, socket: _Socket, visit: Visit) -> None:
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(limits.BEAT_SECONDS):
                        await socket.changed.wait()
                if socket.over:
                    return
                heard = socket.changed.is_set()
                socket.changed.clear()
                if not heard:
                    await socket.send({"beat": True})
                    if visit.progress.lock.locked():
                        continue
                async with visit.progress.lock:
                    if update := await visit.catch_up():
                        await socket.send(update)
                self._listen(socket, visit)
                await asyncio.sleep(_REST_SECONDS)
        except Exception as error:
            await socket.close(_closing_for(error))

    def _heard(self, change: Change) -> None:
        for socket, visit in self._listeners.of(change):
            visit.note(change)
            # Most often it is the page's own move, which its answer is about to show.
            if not socket.answering:
                socket.changed.set()

    def _listen(self, socket: _Socket, visit: Visit) -> None:
        """After a page has been sent a board, which may be another game's, or outdated by now."""
        if not socket.over:
            self._listeners.set_topics((socket, visit), visit.topics)
            if visit.behind:
                socket.changed.set()


def _closing_for(error: Exception) -> Closing:
    if isinstance(error, Closing):
        return error
    if isinstance(error, BadAsk):
        return Closing(words.unreadable(), Then.STOP)
    if not isinstance(error, StoreError | ConnectionError | TimeoutError):
        _log.error("A socket of the table failed", exc_info=error)
    return Closing("", Then.RETRY)
