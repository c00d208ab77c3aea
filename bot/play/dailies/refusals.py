"""Why something about a daily did not happen."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class DailyRefusal(Enum):
    NOT_YOURS_TO_SHARE = auto()
    FINISH_BEFORE_WATCHING = auto()
    NOT_ON_THIS_BOARD = auto()


@dataclass(frozen=True, slots=True)
class StillOpen:
    until: float


Reason: TypeAlias = DailyRefusal | StillOpen
