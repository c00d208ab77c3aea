"""An event and its entrants."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.facts.servers import Pause
from engine.rules import Difficulty


class Repeat(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"


class EventPost(StrEnum):
    ANNOUNCEMENT = "announcement"
    OPENING = "opening"  # play has begun, in an event that was announced ahead
    LAST_ROUND = "last"  # an admin has stopped its series
    ENDING = "ending"  # the podium, or word that it was cancelled


@dataclass(frozen=True, slots=True)
class Terms:
    """What an admin chooses."""

    name: str
    deals: int = 5
    days: int = 7
    draw: int = 1
    difficulty: Difficulty = Difficulty.MEDIUM
    repeat: Repeat | None = None
    own_deals: bool = False
    role_id: int | None = None
    account_age: int = 0  # in days


@dataclass(frozen=True, slots=True)
class Event:
    server_id: int
    channel_id: int
    terms: Terms
    zone: str
    first_start: float  # of the series
    starts_at: float
    ends_at: float
    post_at: float
    id: int = 0
    cancelled: bool = False
    closed: bool = False  # it is over, and so are all its games
    owed: EventPost | None = EventPost.ANNOUNCEMENT
    sending_since: float | None = None
    trouble: Pause | None = None
    by_count: bool = True  # False in an older event, which ranks by last scores or shares of par
    server_zone: str | None = None  # dates follow it, while repeats keep to `zone`

    @property
    def is_later_round(self) -> bool:
        return self.starts_at > self.first_start

    def is_over(self, now: float) -> bool:
        return self.closed or self.cancelled or now >= self.ends_at


class Entrant(NamedTuple):
    place: int
    points: int
    wins: int
    moves: int
    played: int  # deals that count
    player_id: int
    name: str
    username: str
