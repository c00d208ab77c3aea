"""The kinds of game, and the ways in which one ends."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """The kinds of game. A player has at most one open of each, and each has a policy."""

    FREE = "free"
    DAILY = "daily"
    RACE = "race"
    COOP = "coop"
    EVENT = "event"
    LESSON = "lesson"
    PUZZLE = "puzzle"  # played on from one


class Outcome(StrEnum):
    WON = "won"
    RESIGNED = "resigned"
    REPLACED = "replaced"
    EXPIRED = "expired"


class InEvent(NamedTuple):
    """Which of an event's deals a game is."""

    id: int
    name: str
    number: int
    deals: int
    par: int | None  # of an entrant's own deal
    by_count: bool = True  # as `Event.by_count`


class Pace(NamedTuple):
    """How long a game's taps were apart, in seconds."""

    taps: int
    shortest: float
    lower_quartile: float
    median: float
    upper_quartile: float
    longest: float
