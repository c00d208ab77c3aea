"""Why an admin's change was not made."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class AdminRefusal(Enum):
    NO_SUCH_HOUR = auto()
    NOTHING_TO_REMOVE = auto()
    NOTHING_TO_RESTORE = auto()
    NOT_A_RANKED_RESULT = auto()
    NOT_A_REMOVED_RESULT = auto()
    ALREADY_BARRED = auto()
    NOT_BARRED = auto()
    AUTOMATIC_ROLE = auto()
    ROLE_IN_USE = auto()
    UNKNOWN_POWERS = auto()
    ROLE_ABOVE_BOT = auto()
    ROLE_ABOVE_ADMIN = auto()
    BOT_CANNOT_MANAGE_ROLES = auto()
    ADMIN_CANNOT_MANAGE_ROLES = auto()


@dataclass(frozen=True, slots=True)
class NoSuchZone:
    typed: str


@dataclass(frozen=True, slots=True)
class ModeratorRole:
    powers: tuple[str, ...]  # permissions, such as ban_members


Reason: TypeAlias = AdminRefusal | NoSuchZone | ModeratorRole
