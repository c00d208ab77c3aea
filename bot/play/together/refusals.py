"""Why something in a race or a co-op game did not happen."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from bot.facts.together import Remark


class GroupRefusal(Enum):
    RACE_GONE = auto()
    RACE_ELSEWHERE = auto()
    RACE_NEEDS_WINNABLE = auto()
    RACE_LENGTH = auto()
    RACE_FULL = auto()
    RACE_KEPT_TO_CHAT = auto()
    ALREADY_RACING = auto()
    NOT_RACING = auto()
    LEFT_RACE = auto()
    ONLY_WATCHING = auto()
    NOT_HOST = auto()
    TOO_FEW_RACERS = auto()
    RACE_NOT_STARTED = auto()
    RACE_STARTED = auto()
    RACE_OVER = auto()
    RACE_FINISHED_FOR_YOU = auto()
    RACE_DEAL_SECRET = auto()
    COOP_ELSEWHERE = auto()
    COOP_FULL = auto()
    NO_TURNS = auto()
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    JOIN_FOR_A_TURN = auto()
    NOT_YOURS_TO_UNDO = auto()
    NOT_YOURS_TO_RESTART = auto()
    NOT_YOURS_TO_REWIND = auto()
    NOT_YOURS_TO_RESIGN = auto()


@dataclass(frozen=True, slots=True)
class NeverStarted:
    remark: Remark


@dataclass(frozen=True, slots=True)
class NotYourTurn:
    until: float


Reason: TypeAlias = GroupRefusal | NeverStarted | NotYourTurn
