"""Why an admin's change was not made."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class WhyNot(Enum):
    NO_SUCH_HOUR = auto()
    NOTHING_TO_REMOVE = auto()
    NOTHING_TO_RESTORE = auto()
    NOT_A_RANKED_RESULT = auto()
    NOT_A_REMOVED_RESULT = auto()
    ALREADY_BARRED = auto()
    NOT_BARRED = auto()


@dataclass(frozen=True, slots=True)
class NoSuchZone:
    typed: str


Reason: TypeAlias = WhyNot | NoSuchZone
