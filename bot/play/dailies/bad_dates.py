"""Why a typed date names no daily."""

from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

from engine.errors import KlondikeError


@dataclass(frozen=True, slots=True)
class Unreadable:
    typed: str
    today: date


@dataclass(frozen=True, slots=True)
class Ambiguous:
    typed: str
    days: tuple[date, ...]


@dataclass(frozen=True, slots=True)
class WrongWeekday:
    typed: str
    day: date


@dataclass(frozen=True, slots=True)
class InTheFuture:
    day: date
    today: date


@dataclass(frozen=True, slots=True)
class TooEarly:
    first: date


Reason: TypeAlias = Unreadable | Ambiguous | WrongWeekday | InTheFuture | TooEarly


class BadDate(KlondikeError):
    """A date that is unreadable, ambiguous, or has no daily."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
