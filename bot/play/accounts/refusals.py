"""Why a player's data was not sent."""

from enum import Enum, auto
from typing import TypeAlias


class AccountRefusal(Enum):
    EXPORT_TOO_LARGE = auto()


Reason: TypeAlias = AccountRefusal
