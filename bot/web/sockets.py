"""The pages' sockets: let in or turned away, read in order, and told of changes."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import orjson
from aiohttp import WSMsgType, web
from cachetools import LRUCache

from bot.facts.errors import StoreError
from bot.listening import signed_in
from bot.pages.entry import Entry
from bot.play.accounts.sign_ins import Visitor
from bot.play.changes import Change
from bot.play.refusals import NoGame
from bot.web import limits
from bot.web.asks import BadAsk, Fields
from bot.web.listeners import Listeners
from bot.web.messages import PROTOCOL, Closing, Then, Update
from bot.web.progress import Progress
from bot.web.request import Connection, TableRequest
from bot.web.turns import Turns
from bot.web.visit import Visit
from bot.words import table as words

_log = logging.getLogger(__name__)
# A pause between updates, so that a race's many changes are sent together.
_REST_SECONDS = 0.1


class _Socket:
    _next_beat: asyncio.TimerHandle

    def __init__(self) -> None:
        # Up to this size, a message that is too large still gets a refusal in words.
        self.line = web.WebSocketResponse(max_msg_size=8 * limits.MOST_BYTES, compress=False)
        self.rate = limits.Rate(limits.ASKS_AT_ONCE, limits.ASKS_A_SECOND, time.monotonic)
        self.changed = asyncio.Event()
        self.over = self.answering = self.hidden = False
        self._beat: asyncio.Task[None] | None = None

    async def receive(self) -> Fields:
        """Read the next message. Raises Closing, BadAsk, or ConnectionError if the page left."""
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

    @contextmanager
    def beating(self) -> Iterator[None]:
        """Send frequent beats for as long as the block takes. A quick one costs only a timer."""
        self._plan_beat()
        try:
            yield
        finally:
            self._next_beat.cancel()

    def _plan_beat(self) -> None:
        loop = asyncio.get_running_loop()
        self._next_beat = loop.call_later(limits.BUSY_BEAT_SECONDS, self._beat_again)

    def _beat_again(self) -> None:
        if self._beat is None or self._beat.done():
            self._beat = asyncio.create_task(self._send_beat())
        self._plan_beat()

    async def _send_beat(self) -> None:
        with suppress(ConnectionError, TimeoutError):
            await self.send({"beat": True})

    async def close(self, closing: Closing) -> None:
        with suppress(ConnectionError, TimeoutError):
            await self.send({"refusal": closing.refusal, "then": closing.then})
            async with asyncio.timeout(1):
                await self.line.close()


class Sockets:
    def __init__(self, entry: Entry, connection: Connection) -> None:
        self._entry, self._connection = entry, connection
        self._count, self._turns = 0, Turns()
        self._by_player: defaultdict[int, dict[_Socket, Visit]] = defaultdict(dict)
        self._progress: LRUCache[tuple[int, str], Progress] = LRUCache(4 * limits.MOST_SOCKETS)
        self._listeners: Listeners[tuple[_Socket, Visit]] = Listeners()
        entry.services.changes.subscribe(self._heard)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = _Socket()
        await socket.line.prepare(request)
        try:
            greeting, visitor = await self._greet(socket)
            with self._seat(), signed_in(request):
                await self._converse(socket, greeting, visitor)
        except (ConnectionError, TimeoutError):
            pass
        except Exception as error:
            await socket.close(_closing_for(error))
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

    async def _greet(self, socket: _Socket) -> tuple[Fields, Visitor]:
        """Read a socket's first message, and find whose it is. Raises Closing."""
        async with asyncio.timeout(limits.GREETING_SECONDS):
            greeting = await socket.receive()
        token = greeting.text("token")
        if greeting.number("protocol", default=1) != PROTOCOL:
            raise Closing(words.updated(), Then.STOP)
        visitor = await self._entry.services.sign_ins.visitor(token)
        if visitor is None:
            raise Closing(words.signed_out(), Then.SIGN_IN)
        return greeting, visitor

    @contextmanager
    def _seat(self) -> Iterator[None]:
        if self._count >= limits.MOST_SOCKETS:
            raise Closing(words.crowded(), Then.RETRY)
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1

    async def _converse(self, socket: _Socket, greeting: Fields, visitor: Visitor) -> None:
        player_id, token = visitor.who.id, greeting.text("token")
        page = greeting.text("page")[:40]
        socket.hidden = bool(greeting.number("hidden", 2, default=0))
        progress = self._progress.setdefault((player_id, page), Progress(page))
        request = TableRequest(self._entry.services, visitor.who, self._connection, token)
        language = greeting.text("language", "")
        visit = Visit(self._entry, self._turns, request, visitor, progress, language)
        own = self._by_player[player_id]
        own[socket] = visit
        watcher = None
        try:
            await self._make_room(own, socket)
            self._listeners.set_topics((socket, visit), visit.topics)
            async with progress.lock:
                await socket.send(await visit.begin(greeting.number("game"), socket.hidden))
            self._listen(socket, visit)
            watcher = asyncio.create_task(self._watch(socket, visit))
            while True:
                ask = await socket.receive()
                with socket.beating():
                    async with progress.lock:
                        # What a closed socket still holds, the page sends again on its next.
                        if socket.line.closed:
                            return
                        socket.answering = True
                        await socket.send(await _answer(own, socket, visit, ask))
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
        """Close a player's oldest sockets beyond the limit. Their phones may have long gone."""
        same_page = [
            old for old in own if old is not new and own[old].progress is own[new].progress
        ]
        others = [old for old in own if old not in same_page]
        too_many = Closing(words.too_many_tabs(limits.MOST_FOR_ONE_PLAYER), Then.STOP)
        leaving = dict.fromkeys(others[: -limits.MOST_FOR_ONE_PLAYER], too_many)
        # Another tab may be delivering this page's waiting moves, and will soon be done.
        leaving |= dict.fromkeys(same_page, Closing("", Then.RETRY))
        for old in leaving:
            del own[old]
        await asyncio.gather(*(old.close(closing) for old, closing in leaving.items()))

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
                    if update := await visit.catch_up(heard):
                        await socket.send(update)
                self._listen(socket, visit)
                await asyncio.sleep(_REST_SECONDS)
        except Exception as error:
            await socket.close(_closing_for(error))

    def _heard(self, change: Change) -> None:
        for socket, visit in self._listeners.of(change):
            visit.unshown.add(change)
            # Most often it is the page's own move, which its answer is about to show.
            if not socket.answering:
                socket.changed.set()

    def _listen(self, socket: _Socket, visit: Visit) -> None:
        """Listen for changes to the game that a page was just sent, which may be a new one."""
        # A game that nothing was listening to may have changed unheard.
        if not socket.over and (
            self._listeners.set_topics((socket, visit), visit.topics) or visit.unshown
        ):
            socket.changed.set()


async def _answer(
    tabs: dict[_Socket, Visit], socket: _Socket, visit: Visit, message: Fields
) -> Update:
    """Answer an ask, or the news that one of a player's tabs has been hidden or shown."""
    if message.number("n", default=0):
        return await visit.answer(message)
    socket.hidden = bool(message.number("hidden", 2))
    away = all(tab.hidden for tab, other in tabs.items() if other.game_id == visit.game_id)
    return await visit.set_away(away)


def _closing_for(error: Exception) -> Closing:
    if isinstance(error, Closing):
        return error
    if isinstance(error, BadAsk):
        return Closing(words.unreadable(), Then.STOP)
    # A game can be erased at any moment. The page then comes back for another, or to sign in.
    if not isinstance(error, NoGame | StoreError | ConnectionError | TimeoutError):
        _log.error("A socket of the table failed", exc_info=error)
    return Closing("", Then.RETRY)
