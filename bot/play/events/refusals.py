"""Why an event was not set up, entered or shown."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import TypeAlias


class EventRefusal(Enum):
    NO_NAME = auto()
    WEEKLY_TOO_LONG = auto()
    NOT_A_GRADE = auto()
    NAME_TAKEN = auto()
    GONE = auto()
    NONE_YET = auto()
    OTHER_SERVER = auto()
    OVER = auto()
    CANCELLED = auto()
    DOES_NOT_REPEAT = auto()
    BARRED = auto()
    ALL_PLAYED = auto()
    NO_DEAL_READY = auto()
    NO_HELP = auto()
    NO_REVEALING_UNDO = auto()


class Limit(Enum):
    NAME = auto()
    DEALS = auto()
    DAYS = auto()
    ACCOUNT_AGE = auto()
    AT_ONCE = auto()
    DAYS_AHEAD = auto()


@dataclass(frozen=True, slots=True)
class OutOfRange:
    limit: Limit
    most: int


@dataclass(frozen=True, slots=True)
class UnreadableStart:
    typed: str


@dataclass(frozen=True, slots=True)
class AmbiguousStart:
    typed: str
    readings: tuple[datetime, ...]


@dataclass(frozen=True, slots=True)
class PastStart:
    start: datetime


@dataclass(frozen=True, slots=True)
class SkippedStart:
    """The start time doesn't exist, because the clocks go forward over it."""

    start: datetime


@dataclass(frozen=True, slots=True)
class NoSuchEvent:
    typed: str


@dataclass(frozen=True, slots=True)
class WhichEvent:
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PartOfName:
    names: tuple[str, ...]  # that it is part of


@dataclass(frozen=True, slots=True)
class NotStarted:
    starts_at: float


@dataclass(frozen=True, slots=True)
class NeedsRole:
    role_id: int


@dataclass(frozen=True, slots=True)
class AccountTooNew:
    days: int


@dataclass(frozen=True, slots=True)
class SecretUntil:
    ends_at: float


Reason: TypeAlias = (
    EventRefusal
    | OutOfRange
    | UnreadableStart
    | AmbiguousStart
    | PastStart
    | SkippedStart
    | NoSuchEvent
    | WhichEvent
    | PartOfName
    | NotStarted
    | NeedsRole
    | AccountTooNew
    | SecretUntil
)
