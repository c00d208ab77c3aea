"""Each player's allowance of costly things, so that nobody can use up the machine."""

import math
from enum import Enum
from typing import NamedTuple

from bot.play.dailies.days import Clock
from bot.play.memory import Recent
from bot.play.refusals import SlowDown


class Allowance(NamedTuple):
    what: str
    at_once: int
    seconds_each: float


class Cost(Enum):
    HINT = Allowance("hints", 100, 0.5)
    DEAL = Allowance("new games", 8, 5)
    REVIEW = Allowance("reviews", 3, 20)
    REPLAY = Allowance("replays", 2, 30)
    REPORT = Allowance("boards and stats", 12, 2)
    SHARE = Allowance("shares", 2, 60)
    EXPORT = Allowance("exports", 2, 300)
    ERASURE = Allowance("erasures", 3, 60)  # each empties the caches that all players share


class Allowances:
    """Each use books some seconds, and a player may be booked only so far ahead."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._booked_until: Recent[tuple[int, Cost], float] = Recent(10_000)

    def take(self, player_id: int, cost: Cost) -> None:
        """Use one, or raise SlowDown."""
        what, at_once, each = cost.value
        booked = self._booked_until.get((player_id, cost)) or 0
        wait = booked - self._clock() - (at_once - 1) * each
        if wait > 0:
            raise SlowDown(f"That's a lot of {what} at once. Try again in {math.ceil(wait)} s.")
        self.charge(player_id, cost, each)

    def charge(self, player_id: int, cost: Cost, seconds: float) -> None:
        booked = self._booked_until.get((player_id, cost)) or 0
        self._booked_until.put((player_id, cost), max(booked, self._clock()) + seconds)
