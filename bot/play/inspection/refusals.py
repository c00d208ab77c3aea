"""Why an admin was not shown what they asked about."""

from enum import Enum, auto
from typing import TypeAlias


class InspectionRefusal(Enum):
    PLAYER_LEFT = auto()
    STILL_LOOKING = auto()


Reason: TypeAlias = InspectionRefusal
