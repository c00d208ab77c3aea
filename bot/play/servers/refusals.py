"""Why an admin's change was not made."""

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


Reason: TypeAlias = WhyNot
