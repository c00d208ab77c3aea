"""A server's settings, its roles, and the log of what its admins did."""

from enum import StrEnum
from typing import NamedTuple, Self


class Cause(StrEnum):
    DELETED = "deleted"
    FORBIDDEN = "forbidden"
    LACKING = "lacking"


class Pause(NamedTuple):
    """Why a server's posts have stopped. It is stored as its words, with spaces between."""

    cause: Cause
    lacking: tuple[str, ...] = ()  # permissions, such as attach_files

    @classmethod
    def read(cls, stored: str) -> Self:
        cause, *lacking = stored.split()
        return cls(Cause(cause), tuple(lacking))

    @property
    def stored(self) -> str:
        return " ".join([self.cause, *self.lacking])


class Server(NamedTuple):
    id: int
    channel_id: int | None = None
    hour: int = 0
    paused: Pause | None = None
    posted_day: str | None = None
    sending_since: float | None = None
    time_zone: str | None = None  # None is UTC


class Purpose(StrEnum):
    CHAMPION = "champion"  # of last week's dailies
    WINNER = "winner"  # of the latest event
    PING = "ping"  # with the daily post; members take it themselves


class RoleStage(StrEnum):
    GIVING = "giving"
    HELD = "held"
    TAKING = "taking"


class Holder(NamedTuple):
    server_id: int
    role_id: int
    player_id: int
    stage: RoleStage


class AdminAction(StrEnum):
    """What an admin did. Beside each action is what its log entry holds."""

    REMOVED = "removed"  # player, number of the result
    RESTORED = "restored"  # player, number of the result
    BARRED = "barred"  # player
    UNBARRED = "unbarred"  # player
    INSPECTED = "inspected"  # player, number of the result
    LISTED_COPIES = "listed copies"
    EVENT_CREATED = "event created"  # number of the event, its name as the detail
    EVENT_CANCELLED = "event cancelled"  # the same
    EVENT_REPEAT_STOPPED = "event repeat stopped"  # the same
    EVENT_DOWNLOADED = "event downloaded"  # the same
    POST_CHANNEL = "post channel"  # number of the channel, or none for off
    POST_HOUR = "post hour"  # the hour as the number
    TIME_ZONE = "time zone"  # its name as the detail, or none for UTC
    LANGUAGE = "language"  # its code as the detail, or none for Discord's
    PUBLIC_CHANNELS = "public channels"  # their numbers as the detail, with spaces between
    ROLE = "role"  # its number, or none; its purpose as the detail
    ROLE_CONFIRMED = "role confirmed"  # its number


class LogEntry(NamedTuple):
    id: int
    at: float
    action: AdminAction
    admin: str | None  # None once they have erased their data
    player: str | None  # None also for someone who never played
    number: int | None
    detail: str
