"""Ids, users, servers, roles and channels, and the JSON that Discord sends for each."""

import itertools
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.demo.standin.messages import Message

Json = dict[str, Any]

EPOCH_MS = 1_420_070_400_000
TEXT, DM, GROUP, THREAD, PRIVATE_THREAD = 0, 1, 3, 11, 12
MANAGE_SERVER, VIEW, SEND = 1 << 5, 1 << 10, 1 << 11
EMBED, ATTACH, HISTORY = 1 << 14, 1 << 15, 1 << 16
MANAGE_ROLES, USE_COMMANDS, SEND_IN_THREADS = 1 << 28, 1 << 31, 1 << 38
EVERYONE = VIEW | SEND | EMBED | ATTACH | HISTORY | USE_COMMANDS | SEND_IN_THREADS
JOINED = "2024-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake() -> int:
    """A new id that holds the real time, as the bot reads an interaction's age from it."""
    return (time.time_ns() // 10**6 - EPOCH_MS) << 22 | next(_serial) % 2**22


def timestamp() -> str:
    return datetime.now(UTC).isoformat()


def user_json(user_id: int, name: str, **more: object) -> Json:
    plain = {"discriminator": "0", "avatar": None, "public_flags": 0}
    return {"id": str(user_id), "username": name.lower(), "global_name": name} | plain | more


def member_json(**more: object) -> Json:
    plain = {"nick": None, "avatar": None, "flags": 0, "deaf": False, "mute": False}
    return {"roles": [], "joined_at": JOINED, "pending": False} | plain | more


BOT_ID = 1_200_000_000_000_000_000
BOT = user_json(BOT_ID, "Klondike", bot=True)
APPLICATION: Json = {
    "id": str(BOT_ID),
    "name": "Klondike",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user_json(BOT_ID + 1, "Owner"),
    "verify_key": "0" * 64,
    "flags": 0,
    "integration_types_config": {"0": {}, "1": {}},
}


@dataclass(eq=False)
class Channel:
    type: int
    server: "Server | None" = None
    parent: "Channel | None" = None
    denied: int = 0  # permissions that the bot lacks here
    recipients: list[Json] = field(default_factory=list)
    id: int = field(default_factory=snowflake)
    name: str = "cards"
    bot_added: bool = False  # to a private thread
    allowed: dict[int, int] = field(default_factory=dict)  # what a role gains here, by its id
    messages: dict[int, "Message"] = field(default_factory=dict, repr=False)  # oldest first

    @property
    def has_bot(self) -> bool:
        """False where only a user's own install reaches."""
        return self.server.has_bot if self.server else self.type == DM

    @property
    def open_to_bot(self) -> bool:
        member = self.type != PRIVATE_THREAD or self.bot_added
        return self.has_bot and member and bool(self.bot_permissions & VIEW)

    @property
    def bot_permissions(self) -> int:
        granted = self.server.granted(BOT_ID) if self.server else 0
        return (EVERYONE | granted) & ~(self.parent or self).denied

    def json(self) -> Json:
        data: Json = {"id": str(self.id), "type": self.type, "flags": 0, "last_message_id": None}
        if self.server is None:
            return data | {"recipients": self.recipients, "owner_id": None}
        data |= {"guild_id": str(self.server.id), "name": self.name, "rate_limit_per_user": 0}
        if self.parent is None:
            denial = {"id": str(BOT_ID), "type": 1, "allow": "0", "deny": str(self.denied)}
            overwrites = [denial] + [
                {"id": str(role_id), "type": 0, "allow": str(allowed), "deny": "0"}
                for role_id, allowed in self.allowed.items()
            ]
            return data | {"position": 0, "nsfw": False, "permission_overwrites": overwrites}
        return data | {
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT_ID + 1),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "locked": False,
                "auto_archive_duration": 1440,
                "archive_timestamp": JOINED,
            },
        }


@dataclass(eq=False)
class Role:
    name: str
    permissions: int = 0
    position: int = 1
    id: int = field(default_factory=snowflake)
    holders: set[int] = field(default_factory=set)  # users' ids, the bot's among them
    managed: bool = False

    def json(self) -> Json:
        plain = {"color": 0, "hoist": False, "mentionable": True, "flags": 0}
        return plain | {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions),
            "position": self.position,
            "managed": self.managed,
        }


@dataclass(eq=False)
class Server:
    """Every user is a member, but for those who have `left`."""

    id: int
    name: str = "Card room"
    has_bot: bool = True
    has_commands: bool = False  # installed by the server, even without the bot
    locale: str = "en-US"
    channels: list[Channel] = field(default_factory=list)  # threads too
    roles: list[Role] = field(default_factory=list)  # without @everyone
    left: set[int] = field(default_factory=set)
    uploads_limited: bool = False

    @property
    def channel(self) -> Channel:
        return self.channels[0]

    @property
    def thread(self) -> Channel:
        return next(channel for channel in self.channels if channel.parent)

    def roles_of(self, user_id: int) -> list[Role]:
        return [role for role in self.roles if user_id in role.holders]

    def granted(self, user_id: int) -> int:
        """The permissions that a member's roles add to everyone's."""
        return reduce(or_, (role.permissions for role in self.roles_of(user_id)), 0)

    def member_json(self, user: Json, **more: object) -> Json:
        roles = [str(role.id) for role in self.roles_of(int(user["id"]))]
        return member_json(user=user, roles=roles, **more)

    def json(self) -> Json:
        everyone = Role("@everyone", EVERYONE, 0, self.id)
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(BOT_ID + 1),
            "unavailable": False,
            "member_count": 2,
            "preferred_locale": self.locale,
            "joined_at": JOINED,
            "features": [],
            "emojis": [],
            "stickers": [],
            "roles": [role.json() for role in (everyone, *self.roles)],
            "members": [self.member_json(BOT)],
            "channels": [channel.json() for channel in self.channels if not channel.parent],
            "threads": [channel.json() for channel in self.channels if channel.parent],
        }
