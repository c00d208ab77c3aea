"""Simulated players, who know only what their messages show."""

import asyncio
import random
import re
import time
from collections import Counter
from typing import NamedTuple

from bot.demo.standin.interactions import Unanswered
from bot.demo.standin.routes import DEFER, THINK

HINTS, COACHINGS, REPORTS, UNDOS = 0.025, 0.005, 0.01, 0.03  # shares of taps
PUZZLES = 0.005  # the share of turns that begin the day's three, which take six turns
DAILIES, EVENTS = 0.3, 0.2  # shares of games
_OUTCOMES = {
    "I'm too busy": "busy",
    r".*Try again in [\d,]+ s\.": "slowed",
    "I'm still working": "slowed",
    "I couldn't do that because": "error",
    "Something went wrong": "error",
}


class Turn(NamedTuple):
    kind: str
    outcome: str  # ok, deferred, busy, slowed, error or unanswered
    seconds: float  # until the answer could be read, which a deferral does not shorten


def is_board(message):
    return "More" in message.labels or "New game" in message.labels


def outcome_of(text, otherwise):
    return next((one for start, one in _OUTCOMES.items() if re.match(start, text)), otherwise)


async def timed(kind, interaction):
    """How it went, and the message if one came."""
    try:
        message = await interaction.shown()
    except (Unanswered, TimeoutError):
        return Turn(kind, "unanswered", time.monotonic() - interaction.sent_at), None
    plain = "deferred" if interaction.answer in (THINK, DEFER) else "ok"
    outcome = outcome_of(message.content, plain)
    return Turn(kind, outcome, time.monotonic() - interaction.sent_at), message


class Guest:
    """Plays greedily, from the stock too, and resigns when stuck or after `patience` taps.

    Some games are dailies, and with `events` some are deals of the server's one event. With `hints`
    it now and then asks for a hint or the coach. Without `solved`, its free games need no solver.
    With `puzzles` it answers the day's three at some point.
    """

    def __init__(
        self, player, seed, patience=150, *, hints=True, events=False, solved=True, puzzles=False
    ):
        self.player, self.random, self.patience = player, random.Random(seed), patience
        self.board = self.doing = None
        self._puzzles_ahead, self._puzzle = puzzles, None
        self._hints, self._events, self._solved = hints, events, solved
        self._taps, self._shifted, self._had_daily = 0, Counter(), False
        self._event_page, self._wants_coach = None, False

    async def turn(self):
        kind, interaction = self._choose()
        self.doing = kind
        turn, message = await timed(kind, interaction)
        if message is not None and is_board(message):
            self.board = message
        elif kind == "puzzle":
            self._puzzle = message
        elif kind == "standings":
            self._event_page = message
        elif kind in ("new game", "daily", "event"):
            self.board = None
        return turn

    def _choose(self):
        player, board, luck = self.player, self.board, self.random.random()
        if board is None:
            return "play", player.slash("solitaire play")
        if puzzle := self._next_puzzle():
            return "puzzle", puzzle
        labels = board.labels
        if "More" not in labels:
            return self._next_game(board, luck)
        if luck < REPORTS:
            which = self.random.choice(("today", "free"))
            return "leaderboard", player.slash("solitaire leaderboard", board=which)
        self._taps += 1
        kind, label = self._button(labels, luck - REPORTS)
        return kind, player.click(board, label)

    def _next_puzzle(self):
        page, self._puzzle = self._puzzle, None
        if page and page.labels and "Share" not in page.labels:
            return self.player.click(page, page.labels[0])  # a choice, or Next puzzle
        if self._puzzles_ahead and self.random.random() < PUZZLES:
            self._puzzles_ahead = False
            return self.player.slash("solitaire puzzle")
        return None

    def _next_game(self, board, luck):
        self._taps, self._shifted = 0, Counter()
        page, self._event_page = self._event_page, None
        if page and (play := [label for label in page.labels if label.startswith("Play")]):
            return "event", self.player.click(page, play[0])
        if luck < DAILIES and not self._had_daily:
            self._had_daily = True
            return "daily", self.player.slash("solitaire daily")
        if luck > 1 - EVENTS and self._events and page is None:
            return "standings", self.player.slash("solitaire event")
        if not self._solved:
            return "new game", self.player.slash("solitaire new", difficulty="random")
        return "new game", self.player.click(board, "New game")

    def _button(self, labels, luck):
        wanted_coach, self._wants_coach = self._wants_coach, False
        if "Yes, go on" in labels:
            return "hint", "Yes, go on"
        if "Finish" in labels:
            return "move", "Finish"
        if wanted_coach and "Coach" in labels:
            return "coach", "Coach"
        if "Resign" in labels:
            return "menu", "Resign"
        if luck < UNDOS and "Undo" in labels:
            return "move", "Undo"
        if self._hints and "Hint" in labels and 0 <= luck - UNDOS < HINTS + COACHINGS:
            self._wants_coach = luck - UNDOS < COACHINGS
            return ("menu", "More") if self._wants_coach else ("hint", "Hint")
        if self._taps > self.patience:
            return "menu", "More"
        for label in labels:
            card, arrow, target = label.partition(" → ")
            if target == "home" or (arrow and not self._shifted[card]):
                self._shifted[card] += 1
                return "move", label
        if "Next playable" in labels and self.random.random() < 0.5:
            return "move", "Next playable"
        return ("move", labels[0]) if labels[0].startswith(("Draw", "Rec")) else ("menu", "More")


async def hold_event(discord, server):
    """An admin starts an event there, with more deals than a guest will get through."""
    admin = discord.player("Admin", server.channel, manager=True)
    await admin.slash("solitaire-admin event create", name="Open", deals=20).shown()


async def paced(guests, seconds, every=3.0):
    """Each guest acts every so often, whether or not the last answer has come."""
    luck, began = random.Random(0), time.monotonic()
    due = sorted(
        (at, number)
        for number in range(len(guests))
        for start in [luck.uniform(0, every)]
        for lap in range(int(seconds / every) + 1)
        if (at := start + lap * every) < seconds
    )
    tasks = []
    for at, number in due:
        await asyncio.sleep(began + at - time.monotonic())
        tasks.append(asyncio.create_task(guests[number].turn()))
    return await asyncio.gather(*tasks)


async def flat_out(guests, count, at_once=32):
    """The guests act in rotation, as fast as answers come, `count` times in all."""
    line, left, turns = asyncio.Queue(), iter(range(count)), []
    for guest in guests:
        line.put_nowait(guest)

    async def lane():
        for _ in left:
            guest = await line.get()
            turns.append(await guest.turn())
            line.put_nowait(guest)

    await asyncio.gather(*(lane() for _ in range(at_once)))
    return turns
