"""Ids, users, servers and channels, and the JSON that Discord sends for each."""

import itertools
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

EPOCH_MS = 1_420_070_400_000
TEXT, DM, GROUP, THREAD = 0, 1, 3, 11
MANAGE_SERVER, VIEW, SEND = 1 << 5, 1 << 10, 1 << 11
EMBED, ATTACH, HISTORY = 1 << 14, 1 << 15, 1 << 16
USE_COMMANDS, SEND_IN_THREADS = 1 << 31, 1 << 38
EVERYONE = VIEW | SEND | EMBED | ATTACH | HISTORY | USE_COMMANDS | SEND_IN_THREADS
JOINED = "2024-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake():
    """A new id that holds the real time, as the bot reads an interaction's age from it."""
    return (time.time_ns() // 10**6 - EPOCH_MS) << 22 | next(_serial) % 2**22


def timestamp():
    return datetime.now(UTC).isoformat()


def user_json(user_id, name, **more):
    plain = {"discriminator": "0", "avatar": None, "public_flags": 0}
    return {"id": str(user_id), "username": name.lower(), "global_name": name} | plain | more


def member_json(**more):
    plain = {"nick": None, "avatar": None, "flags": 0, "deaf": False, "mute": False}
    return {"roles": [], "joined_at": JOINED, "pending": False} | plain | more


BOT_ID = 1_200_000_000_000_000_000
BOT = user_json(BOT_ID, "Klondike", bot=True)
APPLICATION = {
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
    recipients: list = field(default_factory=list)
    id: int = field(default_factory=snowflake)
    messages: dict = field(default_factory=dict, repr=False)  # by id, oldest first

    @property
    def has_bot(self):
        """False where only a user's own install reaches."""
        return self.server.has_bot if self.server else self.type == DM

    @property
    def bot_permissions(self):
        return EVERYONE & ~(self.parent or self).denied

    def json(self):
        data = {"id": str(self.id), "type": self.type, "flags": 0, "last_message_id": None}
        if self.server is None:
            return data | {"recipients": self.recipients, "owner_id": None}
        data |= {"guild_id": str(self.server.id), "name": "cards", "rate_limit_per_user": 0}
        if self.parent is None:
            denial = {"id": str(BOT_ID), "type": 1, "allow": "0", "deny": str(self.denied)}
            return data | {"position": 0, "nsfw": False, "permission_overwrites": [denial]}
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


class Server:
    """It starts with one text `channel` and one `thread` in it."""

    def __init__(self, number, has_bot):
        # A millisecond apart, so that servers take the shards in turn.
        self.id = BOT_ID + (number + 1 << 22)
        self.has_bot = has_bot
        self.has_commands = False  # installed by the server, even without the bot
        self.channel = Channel(TEXT, self)
        self.thread = Channel(THREAD, self, self.channel)

    def json(self):
        everyone = {
            "id": str(self.id),
            "name": "@everyone",
            "permissions": str(EVERYONE),
            "position": 0,
            "color": 0,
            "hoist": False,
            "managed": False,
            "mentionable": False,
            "flags": 0,
        }
        return {
            "id": str(self.id),
            "name": "Card room",
            "owner_id": str(BOT_ID + 1),
            "unavailable": False,
            "member_count": 2,
            "preferred_locale": "en-US",
            "joined_at": JOINED,
            "features": [],
            "emojis": [],
            "stickers": [],
            "roles": [everyone],
            "members": [member_json(user=BOT)],
            "channels": [self.channel.json()],
            "threads": [self.thread.json()],
        }
