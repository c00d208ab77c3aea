"""Why an admin was not shown what they asked about."""

from enum import Enum, auto
from typing import TypeAlias


class WhyNot(Enum):
    NOT_ON_THE_BOARDS = auto()
    STILL_LOOKING = auto()


Reason: TypeAlias = WhyNot
