"""The monkey's browser tabs. They send asks without waiting, and lose their sockets at any time."""

import asyncio
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import count

import aiohttp

from bot.config import Settings
from bot.ui.dailies.sharing import publish
from bot.ui.table import member_roles
from bot.web.messages import PROTOCOL, Then
from bot.web.piles import FIRST_COLUMN, FIRST_FOUNDATION, PILES, STOCK, WASTE
from bot.web.request import Connection
from bot.web.server import serving_table
from tests.monkey import inputs
from tests.ports import free_port

PATIENCE = 120  # seconds, so that only a hang runs out of it
_VERBS = ["draw"] * 6 + ["undo", "finish"] * 2 + ["redo", "hint", "resign", "restart"]


class Tables:
    """The table's server, beside the host's bot, and two tabs for each player."""

    def __init__(self, host, players, trail, happened):
        self.host, self.trail, self.happened = host, trail, happened
        self.tabs = {player: [Tab(self, player.name) for _ in range(2)] for player in players}
        self._open = AsyncExitStack()

    async def open(self):
        bot, services, port = self.host.bot, self.host.services, free_port()
        self.url = f"http://127.0.0.1:{port}"
        services.host = services.host._replace(table_url=self.url)
        connection = Connection(
            lambda: bot.application_id,
            lambda server_id: bot.get_guild(server_id) is not None,
            partial(publish, bot, services),
            partial(member_roles, bot, services),
        )
        enter = self._open.enter_async_context
        await enter(serving_table(bot.entry, Settings(web_port=port, web_url=self.url), connection))
        self.http = await enter(aiohttp.ClientSession(headers={"Origin": self.url}))

    async def close(self):
        for tab in self._every():
            await tab.drop()
        await self._open.aclose()

    async def behind(self):
        """Wait for each connected tab to show its game as stored. Returns those that never do."""
        faults = []
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while faults := [fault for tab in self._every() if (fault := await tab.behind())]:
                    await asyncio.sleep(0.02)
        return faults

    def _every(self):
        return [tab for own in self.tabs.values() for tab in own]


class Tab:
    def __init__(self, tables, name):
        self.lock = asyncio.Lock()  # one act at a time
        self.token, self.board, self.panel, self.banner = "", None, None, {}
        self._tables, self._name = tables, name
        self._pages, self._socket, self._reader = count(), None, None
        self._heard = asyncio.Event()
        self._new_page()

    async def sign_in(self, link):
        given = {"link": link.partition("#")[2], "replaces": self.token}
        async with self._tables.http.post(f"{self._tables.url}/sign-in", json=given) as answer:
            assert answer.status in (200, 403), await answer.text()  # 403: erased, or out of time
            self.token = (await answer.json()).get("token", "")
        await self.reload()

    async def reload(self):
        await self.drop()
        self._new_page()

    async def connect(self):
        """Open a socket unless one is open. Returns whether the tab is now at the table."""
        while self.token and not self._is_open:
            await self.drop()
            self._greeted, self._then = False, None
            game = self.board["game"] if self.board else 0
            hello = {"token": self.token, "page": self._page, "game": game, "protocol": PROTOCOL}
            self._socket = await self._tables.http.ws_connect(f"{self._tables.url}/socket")
            self._reader = asyncio.create_task(self._read())
            await self._socket.send_json(hello)
            await self._until(lambda: self._greeted)
            if not self._greeted and self._then != Then.RETRY:
                return False
        return self._is_open

    async def drop(self):
        """Cut the socket with no goodbye, as a tunnel does."""
        if self._reader is not None:
            reader, self._reader = self._reader, None
            with suppress(asyncio.CancelledError):
                reader.cancel()
                await reader
            self._socket._response.close()

    async def send(self, luck, asks, drop):
        """Send asks in a row, and see them answered. After a drop, all are sent again."""
        known = {"game": self.board["game"], "version": self.board["version"]}
        messages = [{"n": next(self._numbers), "ask": ask} | known for ask in asks]
        self._note(f"asks {asks} of {known}" + (", and is cut off" if drop else ""))
        while await self.connect():
            with suppress(ConnectionError):
                for message in messages:
                    await self._socket.send_json(message)
            # Before any answer, or after some of them.
            wanted = (
                luck.choice([0, *(one["n"] for one in messages)]) if drop else messages[-1]["n"]
            )
            await self._until(lambda wanted=wanted: self._answered >= wanted)
            if drop:
                self._tables.happened["dropped socket"] += 1
                await self.drop()
                drop = False
            elif self._answered >= wanted:
                return

    async def draw_through_a_drop(self, luck):
        """With nobody else playing, each draw must be made once, however often it is sent."""
        await self.reload()
        if not await self.connect():
            return
        before = self.board
        plain = not (before["outcome"] or self.banner.get("parts"))  # no turns, and no deadline
        if plain and len(before["piles"][STOCK]) >= 3 * before["draw"]:
            await self.send(luck, [{"do": "draw"}] * 3, drop=True)
            after = self.board
            assert after["outcome"] or after["version"] == before["version"] + 3, (before, after)
            self._tables.happened["draws sent twice"] += 1

    def any_ask(self, luck):
        """Choose a button of the open dialog, a move or a tool. Some moves are illegal."""
        board = self.board
        panel = self.panel or board["result"] or {"buttons": board["prompts"], "fields": []}
        self.panel = None
        usable = [one for one in panel["buttons"] if one["enabled"] and one["ask"]["do"] != "close"]
        if usable and luck.random() < 0.8:
            button = luck.choice(usable)
            fields = panel["fields"] if button is panel["buttons"][0] else []
            return button["ask"] | {one["name"]: _filled(luck, one) for one in fields}
        menu, pile = (
            {"do": "Menu", "game_id": board["game"]},
            luck.randrange(FIRST_FOUNDATION, PILES),
        )
        wild = {"do": "move", "card": luck.randrange(52), "pile": pile}
        move, verb = luck.choice(_moves(board) or [wild]), {"do": luck.choice(_VERBS)}
        return luck.choice(
            [menu, menu, self.banner.get("ask") or menu, move, move, wild, verb, verb]
        )

    async def behind(self):
        if not self._is_open:
            return None
        shown = self.board["game"], self.board["version"], self.board["outcome"]
        stored = await self._tables.host.db.read.one(
            "SELECT id, version, coalesce(outcome, '') FROM games WHERE id = ?", shown[:1]
        )
        return None if stored == shown else f"{self._name}'s tab shows {shown}, and not {stored}"

    @property
    def _is_open(self):
        return self._reader is not None and not self._reader.done()

    def _new_page(self):
        self._page, self._numbers, self._answered = f"{id(self)} {next(self._pages)}", count(1), 0

    async def _until(self, condition):
        """Wait for the condition, or for the socket to close."""
        async with asyncio.timeout(PATIENCE):
            while self._is_open and not condition():
                self._heard.clear()
                await self._heard.wait()

    async def _read(self):
        try:
            async for frame in self._socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._take(frame.json())
                    self._heard.set()
        finally:
            self._heard.set()

    def _take(self, message):
        if "refusal" in message:
            self._note(f"is closed: {message}")
            self._then = message["then"]
            self.token = "" if self._then == Then.SIGN_IN else self.token
            assert self._then != Then.STOP or not self._greeted, message
        elif "beat" not in message:
            self._greeted = True
            self._answered = max(self._answered, message["answers"] or 0)
            self.board, self.panel = message["board"] or self.board, message["panel"] or self.panel
            self.banner = message["banner"] or self.banner

    def _note(self, what):
        self._tables.trail.append(f"{self._name}'s tab {what}")


def _filled(luck, field):
    options = [value for value, _ in field["options"]]
    return luck.choice(options or ["", inputs.text(luck, field["name"])])


def _moves(board):
    """List the moves that look right, of the waste's top card and the columns' open cards."""
    piles = board["piles"]
    in_reach = {*piles[WASTE][-1:], *(card for pile in piles[FIRST_COLUMN:] for card in pile)}
    return [
        {"do": "move", "card": card, "pile": at}
        for card, on, home in board["placings"]
        for at in ([home] if home else range(FIRST_COLUMN, PILES))
        if card in in_reach and piles[at][-1:] == ([] if on is None else [on])
    ]
