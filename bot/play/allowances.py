"""Each player's allowance of costly things, so that nobody can use up the machine."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from cachetools import LRUCache

from bot.facts.clock import Clock
from bot.play.refusals import SlowDown


class Cost(Enum):
    HINT = auto()
    DEAL = auto()
    REVIEW = auto()
    ACCURACY = auto()
    MISTAKES = auto()
    PUZZLE = auto()
    REPLAY = auto()
    REPORT = auto()
    SHARE = auto()
    SIGN_IN = auto()
    INSPECTION = auto()
    EXPORT = auto()
    ERASURE = auto()


class _Allowance(NamedTuple):
    at_once: int
    seconds_each: float


ALLOWANCES = {
    Cost.HINT: _Allowance(100, 0.5),
    Cost.DEAL: _Allowance(8, 5),
    Cost.REVIEW: _Allowance(3, 20),
    Cost.ACCURACY: _Allowance(3, 20),
    Cost.MISTAKES: _Allowance(3, 20),  # games searched for puzzles
    Cost.PUZZLE: _Allowance(40, 10),  # extra ones that nobody had answered
    Cost.REPLAY: _Allowance(2, 30),
    Cost.REPORT: _Allowance(12, 2),
    Cost.SHARE: _Allowance(2, 60),
    Cost.SIGN_IN: _Allowance(10, 10),
    Cost.INSPECTION: _Allowance(10, 5),  # a server's
    Cost.EXPORT: _Allowance(2, 300),
    Cost.ERASURE: _Allowance(3, 60),  # each empties the caches that all players share
}


@dataclass(frozen=True, slots=True)
class UsedUp:
    cost: Cost
    seconds: int  # until the next


@dataclass(eq=False, repr=False)
class Allowances:
    """A rate limiter. Each use books some seconds, and a player may book only so far ahead."""

    _monotonic: Clock
    _booked_until: LRUCache[tuple[int, Cost], float] = field(
        default_factory=lambda: LRUCache(10_000), init=False
    )

    def take(self, player_id: int, cost: Cost) -> None:
        """Use one, or raise SlowDown."""
        at_once, each = ALLOWANCES[cost]
        wait = self._seconds_booked(player_id, cost) - (at_once - 1) * each
        if wait > 0:
            raise SlowDown(UsedUp(cost, math.ceil(wait)))
        self.charge(player_id, cost, each)

    def charge(self, player_id: int, cost: Cost, seconds: float) -> None:
        booked = self._seconds_booked(player_id, cost) + seconds
        self._booked_until[player_id, cost] = self._monotonic() + booked

    def _seconds_booked(self, player_id: int, cost: Cost) -> float:
        now = self._monotonic()
        return max(self._booked_until.get((player_id, cost), now) - now, 0)
