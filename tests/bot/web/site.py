"""The table served in the test's own process, behind a relay that can be slow or cut."""

import asyncio
import json
from contextlib import AsyncExitStack, suppress
from itertools import count

import aiohttp

from bot.config import Settings
from bot.pages.entry import Entry
from bot.pages.page import notice
from bot.play.accounts.players import Caller, Preferences
from bot.play.games.verbs import Tap, Verb
from bot.play.services import Services
from bot.web.messages import PROTOCOL
from bot.web.request import Connection
from bot.web.server import serving_table
from engine.cards import BY_CODE
from engine.rules import Rules
from tests.ports import free_port
from tests.world import EASY, Clock, StackedDealer, open_database

APPLICATION, SERVER, CHANNEL = 77, 500, 501
ANN = Caller(1, "Ann", "Ann", SERVER, CHANNEL)
BOB = Caller(2, "Bob", "Bob", SERVER, CHANNEL)
CLUBS = 2  # the pile of its foundation


class Relay:
    """`delay` holds back each answer. While `deaf`, the server's answers are lost."""

    def __init__(self, port):
        self.port, self.delay, self.deaf, self.down, self.bytes_sent = port, 0, False, False, 0
        self._writers = set()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def connect(self, page_reader, page_writer):
        with suppress(OSError):
            if not self.down:
                reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
                self._writers |= {writer, page_writer}
                await asyncio.gather(
                    self._pipe(page_reader, writer, False), self._pipe(reader, page_writer, True)
                )
        page_writer.close()

    async def _pipe(self, reader, writer, answers):
        later = asyncio.get_running_loop().call_later
        with suppress(OSError):
            while data := await reader.read(65536):
                self.bytes_sent += len(data) if answers else 0
                if answers and self.delay:
                    later(self.delay, writer.write, data)
                elif not (answers and self.deaf):
                    writer.write(data)
        later(self.delay, writer.close)


class Site:
    def __init__(self, path, workers):
        self.path, self.workers = path, workers
        self.clock, self.dealer = Clock(), StackedDealer(workers)
        self.relay = Relay(free_port())
        self.counted = []  # each ask's kind and outcome, as the metrics are told them
        self.published = []
        self.roles, self.asked_about = [], []  # what Discord says of any member, and of whom
        self._running = AsyncExitStack()
        self._open = AsyncExitStack()

    async def __aenter__(self):
        relay = await asyncio.start_server(self.relay.connect, "127.0.0.1", 0)
        self._open.callback(self.relay.cut)
        self._open.callback(relay.close)
        self.url = self.origin = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        self.http = await self._open.enter_async_context(
            aiohttp.ClientSession(headers={"Origin": self.origin})
        )
        await self.restart()
        return self

    async def __aexit__(self, *_):
        await self._open.aclose()
        await self._running.aclose()

    async def restart(self, **settings):
        """With nothing in memory, on the same file."""
        await self._running.aclose()
        self.db = await open_database(self.path)
        self._running.push_async_callback(self.db.close)
        self.services = Services(self.db, self.workers, self.clock, self.dealer)
        settings = Settings(**{"web_port": self.relay.port, "web_url": self.url} | settings)
        self.entry = Entry(self.services, lambda *facts: self.counted.append(facts[:2]))
        connection = Connection(
            lambda: APPLICATION, lambda server: server == SERVER, self._publish, self._roles
        )
        await self._running.enter_async_context(serving_table(self.entry, settings, connection))

    async def _roles(self, who):
        self.asked_about.append(who.id)
        return self.roles

    async def _publish(self, who, action, page):
        self.published.append((who.channel_id, page))
        return notice("Posted.")

    async def deal(self, who=ANN, deck=EASY, draw=1, auto_play=False):
        self.dealer.deck = deck
        await self.services.players.change(who, Preferences(auto_play=auto_play))
        return (await self.services.starts.new(who, Rules(draw))).game.id

    async def stored(self, game_id):
        return await self.services.games.get(game_id)

    async def tap_in_chat(self, who, game_id, verb=Verb.DRAW, detail=""):
        version = (await self.stored(game_id)).version
        return await self.services.taps.tap(who, Tap(game_id, version, verb, detail))

    async def link(self, who=ANN, coop=False):
        return f"{self.url}/#{await self.services.sign_ins.new_link(who, coop)}"

    async def token(self, who=ANN, coop=False):
        return await self.services.sign_ins.spend(await self.services.sign_ins.new_link(who, coop))

    async def connect(self, token, page=None, game=0):
        """A socket that has said hello, and holds the server's first message as `first`."""
        line = Line(await self.http.ws_connect(f"{self.url}/socket"))
        greeting = {"token": token, "page": page or str(id(line)), "game": game}
        await line.socket.send_json(greeting | {"protocol": PROTOCOL})
        line.first = await line.receive()
        return line

    async def sit(self, who=ANN, coop=False, **greeting):
        return await self.connect(await self.token(who, coop), **greeting)


class Line:
    """What a page does on its socket, with no page."""

    def __init__(self, socket):
        self.socket, self.heard, self.board, self.numbers = socket, [], None, count(1)

    async def receive(self):
        deadline = asyncio.get_running_loop().time() + 60
        while True:
            async with asyncio.timeout_at(deadline):
                text = await self.socket.receive_str()
            message = json.loads(text)
            if "beat" not in message:
                self.heard.append(text)
                self.board = message.get("board") or self.board
                return message

    async def until(self, condition):
        while not condition(message := await self.receive()):
            assert "refusal" not in message, message
        return message

    async def send(self, ask, **envelope):
        known = {"game": self.board["game"], "version": self.board["version"]}
        message = {"n": next(self.numbers), "ask": ask} | known | envelope
        await self.socket.send_json(message)
        return message["n"]

    async def ask(self, do, /, **fields):
        return await self.press({"do": do, **fields})

    async def press(self, ask, **envelope):
        n = await self.send(ask, **envelope)
        return await self.until(
            lambda message: (message.get("answers") or 0) >= n or "refusal" in message
        )

    async def move(self, card, pile):
        return await self.ask("move", card=BY_CODE[card], pile=pile)

    async def menu(self):
        return (await self.ask("Menu", game_id=self.board["game"]))["panel"]

    async def choose(self, panel, label):
        return await self.press(ask_of(panel, label))


def labels(panel):
    return [button["label"] for button in panel["buttons"]]


def ask_of(panel, label):
    return next(button["ask"] for button in panel["buttons"] if button["label"] == label)


def stacked(*columns, stock=""):
    """A deck whose columns end in these cards, and whose stock begins with those."""
    ends = [column.split() for column in (*columns, *[""] * (7 - len(columns)))]
    named = {card for end in ends for card in end} | set(stock.split())
    # Kings and other high cards fill the gaps, as they give the fewest moves.
    rest = [card for card in BY_CODE if card not in named]
    dealt = [
        card
        for n, end in enumerate(ends)
        for card in [*(rest.pop() for _ in range(n + 1 - len(end))), *end]
    ]
    return " ".join([*dealt, *stock.split(), *rest])


# 7♥ goes on either black 8, A♣ and then 2♣ go home, and 2♦ goes nowhere.
CHOICES = stacked("7H", "8S", "8C", "2C AC", "2D", "9D", "5D", stock="6S 4H 3H")
