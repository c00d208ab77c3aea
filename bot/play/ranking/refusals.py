"""Why a record is not shown."""

from enum import Enum, auto
from typing import TypeAlias


class WhyNot(Enum):
    OTHERS_NEED_A_SERVER = auto()
    NOT_PLAYED_HERE = auto()


Reason: TypeAlias = WhyNot
