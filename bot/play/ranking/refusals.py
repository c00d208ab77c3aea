"""Why a record is not shown."""

from enum import Enum, auto
from typing import TypeAlias


class StatsRefusal(Enum):
    OTHERS_NEED_A_SERVER = auto()
    NOT_PLAYED_HERE = auto()
    PRIVATE = auto()


Reason: TypeAlias = StatsRefusal
