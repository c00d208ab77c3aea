"""Simulated players at the browser table, who know only what their sockets are sent."""

import asyncio
import random
import time

import aiohttp
import orjson

from bot.web.messages import PROTOCOL
from bot.web.piles import FIRST_COLUMN, PILES, STOCK, WASTE
from tests.ports import free_port
from tests.standin.guests import EVENTS, PUZZLES, Turn, outcome_of

# Shares of asks. At an ask a second, that is a hint as often as a guest in chat has one.
HINTS, UNDOS = 0.01, 0.03
_ANSWER_SECONDS = 30
_FOLLOWED = {"PlayEvent": "event", "AnswerPuzzle": "puzzle", "NextPuzzle": "puzzle"}


def table_settings():
    """For a BotProcess that serves the table."""
    port = free_port()
    return {"KLONDIKE_WEB_PORT": port, "KLONDIKE_WEB_URL": f"http://127.0.0.1:{port}"}


def browsers(bot):
    """One HTTP session for all who sit at this bot's tables."""
    url = bot.settings["KLONDIKE_WEB_URL"]
    connector = aiohttp.TCPConnector(limit=0, force_close=True)
    return aiohttp.ClientSession(url, headers={"Origin": url}, connector=connector)


class TableGuest:
    """Plays greedily, from the tray too, and resigns when stuck or after `patience` asks.

    The options are a chat Guest's. `board` is the last that the server sent.
    """

    def __init__(
        self,
        player,
        http,
        seed,
        patience=150,
        *,
        hints=True,
        events=False,
        solved=True,
        puzzles=False,
    ):
        self.player, self.random, self.patience = player, random.Random(seed), patience
        self.board = self.doing = None
        self._http, self._hints, self._events = http, hints, events
        self._deals = {"scoring": "standard", "difficulty": "" if solved else "random"}
        self._puzzles_ahead = puzzles
        self._token = self._socket = self._panel = self._unanswered = None
        self._one_at_a_time = asyncio.Lock()
        self._number, self._asks, self._shifted = 0, 0, set()

    async def sit_down(self):
        """As a page does: sign in the first time, open the socket, and repeat an unanswered ask."""
        if self._token is None:
            (link,) = (await self.player.slash("solitaire table").shown()).controls
            secret = link["url"].partition("#")[2]
            async with self._http.post("/sign-in", json={"link": secret}) as answer:
                self._token = (await answer.json())["token"]
        await self.leave()
        self._socket, self._panel = await self._http.ws_connect("/socket"), None
        game = self.board["game"] if self.board else 0
        greeting = {"protocol": PROTOCOL, "token": self._token, "page": "one", "language": "en"}
        await self._send(greeting | {"game": game})
        if self._unanswered:
            await self._send(self._unanswered)
        await self._answer_to(self._number if self._unanswered else 0)
        self._unanswered = None

    async def leave(self):
        if self._socket is not None:
            await self._socket.close()

    async def turn(self):
        """Its time includes any wait for the answer before, so a slow server hides nothing."""
        began = time.monotonic()
        async with self._one_at_a_time:
            kind, ask = self._choose()
            self.doing = kind
            try:
                update = await self.ask(ask)
            except (ConnectionError, TimeoutError):
                return Turn(kind, "unanswered", time.monotonic() - began)
        self._panel = update["panel"]
        refused = kind == "move" and (update["outdated"] or not update["board"])
        outcome = outcome_of(update["note"], "refused" if refused else "ok")
        return Turn(kind, outcome, time.monotonic() - began)

    async def ask(self, ask, again=False):
        """Send one ask and return its answer. `again` reuses the last number, as after a drop."""
        self._number += not again
        on = {"game": self.board["game"], "version": self.board["version"]}
        self._unanswered = {"n": self._number, "ask": ask, **on}
        await self._send(self._unanswered)
        update, self._unanswered = await self._answer_to(self._number), None
        return update

    async def _send(self, message):
        await self._socket.send_frame(orjson.dumps(message), aiohttp.WSMsgType.TEXT)

    async def _answer_to(self, number):
        while True:
            message = await self._socket.receive(_ANSWER_SECONDS)
            if message.type is not aiohttp.WSMsgType.TEXT:
                raise ConnectionError("The socket has closed.")
            update = orjson.loads(message.data)
            if "refusal" in update:
                raise ConnectionError(update)
            self.board = update.get("board") or self.board
            if update.get("answers") is not None and update["answers"] >= number:
                return update

    def _choose(self):
        board, luck = self.board, self.random.random()
        for button in self._panel["buttons"][:1] if self._panel else ():
            if int(button["ask"]["consent"]) or button["ask"]["do"] in _FOLLOWED:
                return _kind(button["ask"]), button["ask"]
        if self._puzzles_ahead and self.random.random() < PUZZLES:
            self._puzzles_ahead = False
            return "puzzle", {"do": "Puzzles"}
        if board["outcome"]:
            self._asks, self._shifted = 0, set()
            if luck < EVENTS and self._events and not self._panel:
                return "standings", {"do": "FindEvent"}
            return "new game", {"do": "ChooseGame", "draw": board["draw"], **self._deals}
        self._asks += 1
        prompted = [button["ask"]["do"] for button in board["prompts"]]
        if "finish" in prompted:
            return "move", {"do": "finish"}
        if self._asks > self.patience or "WaysOut" in prompted:
            return "menu", {"do": "resign"}
        if luck < UNDOS and "undo" in board["tools"]:
            return "move", {"do": "undo"}
        if self._hints and 0 <= luck - UNDOS < HINTS and "hint" in board["tools"]:
            return "hint", {"do": "hint"}
        for ask in _moves(board):
            if ask["pile"] < FIRST_COLUMN or ask["card"] not in self._shifted:
                self._shifted.add(ask["card"])
                return "move", ask
        if board["piles"][STOCK] or board["piles"][WASTE]:
            return "move", {"do": "draw"}
        return "menu", {"do": "resign"}


def _kind(ask):
    return {"resign": "menu", "NewGame": "new game", **_FOLLOWED}.get(ask["do"], ask["do"])


def _moves(board):
    """Cards that go home, the waste's top, and whole runs; then what the tray offers."""
    piles = board["piles"]
    columns = piles[FIRST_COLUMN:]
    tops = {pile[-1] for pile in (piles[WASTE], *columns) if pile}
    runs = {pile[pile.count(None)] for pile in columns if pile} | {*piles[WASTE][-1:]}
    ends = {piles[n][-1] if piles[n] else None: n for n in range(FIRST_COLUMN, PILES)}
    for card, on, home in board["placings"]:
        if home is None:
            if card in runs and on in ends:
                yield {"do": "move", "card": card, "pile": ends[on]}
        elif card in tops and (piles[home][-1] if piles[home] else None) == on:
            yield {"do": "move", "card": card, "pile": home}
    for move in board["tray"]["moves"] if board["tray"] else ():
        yield {"do": "stock", "card": move["card"], "pile": move["pile"]}
