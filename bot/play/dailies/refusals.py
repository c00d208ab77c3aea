"""Why something about a daily did not happen."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class DailyRefusal(Enum):
    NOT_YOURS_TO_SHARE = auto()


@dataclass(frozen=True, slots=True)
class StillOpen:
    until: float


Reason: TypeAlias = DailyRefusal | StillOpen
