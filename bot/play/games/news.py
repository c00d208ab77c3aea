"""What has just happened in a game, for each screen to word. It names only cards that were seen."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from bot.play.games.summary import Summary
from bot.play.games.verbs import Verb
from engine.choices import Offer
from engine.errors import IllegalMove
from engine.rules import Difficulty


class Notice(Enum):
    UNDID = auto()
    REDID = auto()
    RESTARTED = auto()
    UNDID_REWIND = auto()
    END_OF_STOCK = auto()
    OUTDATED = auto()
    OVER_SO_SHOWING_CURRENT = auto()
    RESUMED = auto()
    WINNABLE = auto()
    LOST = auto()
    UNDECIDED = auto()
    NO_HINT_AS_LOST = auto()
    NO_HINT = auto()
    HINT_THOUGH_LOST = auto()
    HINT_UNPROVED = auto()
    NO_OTHER_HINT = auto()
    NEVER_WINNABLE = auto()
    TOO_HARD_TO_REWIND = auto()
    RANKED_ATTEMPT = auto()
    PRACTICE = auto()
    NOT_IN_STATS = auto()
    NOT_IN_VEGAS_TOTAL = auto()
    EVENT_ATTEMPT = auto()
    RACE_BEGUN = auto()
    COOP_EXISTS = auto()
    IDLE_TURN_PASSED = auto()
    EASY_NOT_RANKED = auto()
    WELCOME_BACK = auto()
    FIRST_BOARD = auto()
    EASY_FOR_NEWCOMER = auto()
    RACE_CLOCK_RUNS = auto()


@dataclass(frozen=True, slots=True)
class Drew:
    cards: bytes
    passed: bytes = b""  # what went by first


@dataclass(frozen=True, slots=True)
class Played:
    steps: tuple[Drew | Offer, ...]  # empty if there were too many to tell
    count: int  # of the moves that the player asked for
    went_home: bytes  # by themselves


@dataclass(frozen=True, slots=True)
class Rewound:
    moves: int


@dataclass(frozen=True, slots=True)
class Dealt:
    difficulty: Difficulty | None
    number: int | None = None  # of a deal that the player chose


@dataclass(frozen=True, slots=True)
class Rival:
    """The game that a challenge tries to beat."""

    name: str | None  # None for a co-op team
    game: Summary
    challenger: str | None  # None if both games are the same player's


@dataclass(frozen=True, slots=True)
class PlayingOn:
    moves: int


@dataclass(frozen=True, slots=True)
class SetWaiting:
    game: Summary


@dataclass(frozen=True, slots=True)
class DealtForChannel:
    name: str
    turns: bool


@dataclass(frozen=True, slots=True)
class DoneBy:
    """On a shared board, everyone should see who took a move back or gave up."""

    name: str
    verb: Verb


@dataclass(frozen=True, slots=True)
class LostSeat:
    name: str


@dataclass(frozen=True, slots=True)
class StreakEnded:
    days: int


@dataclass(frozen=True, slots=True)
class WrongMove:
    """The lesson asks for another move, so nothing was played."""

    fault: IllegalMove | None  # None if the rules allow the move


News: TypeAlias = (
    Notice
    | WrongMove
    | Played
    | Rewound
    | Dealt
    | Rival
    | PlayingOn
    | SetWaiting
    | DealtForChannel
    | DoneBy
    | LostSeat
    | StreakEnded
)
