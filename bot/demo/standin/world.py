"""Ids, users, servers, roles, channels and messages, and the JSON that Discord sends for each."""

import copy
import itertools
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import reduce
from operator import or_
from typing import NamedTuple

from bot.demo.standin.limits import (
    EPHEMERAL,
    LOADING,
    Json,
    Refusal,
    Uploads,
    check_message,
    require,
    sized,
)

EPOCH_MS = 1_420_070_400_000
TEXT, DM, GROUP, THREAD, PRIVATE_THREAD = 0, 1, 3, 11, 12
MANAGE_SERVER, VIEW, SEND = 1 << 5, 1 << 10, 1 << 11
EMBED, ATTACH, HISTORY = 1 << 14, 1 << 15, 1 << 16
MANAGE_ROLES, USE_COMMANDS, SEND_IN_THREADS = 1 << 28, 1 << 31, 1 << 38
EVERYONE = VIEW | SEND | EMBED | ATTACH | HISTORY | USE_COMMANDS | SEND_IN_THREADS
OBFUSCATED = 1 << 17  # a channel's flag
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
    "interactions_endpoint_url": None,
    "integration_types_config": {
        kind: {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}
        for kind, scopes, permissions in (
            ("0", ["applications.commands", "bot"], EVERYONE & ~USE_COMMANDS),
            ("1", ["applications.commands"], 0),
        )
    },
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
    archived: bool = False  # a thread
    old_edits: list[float] = field(default_factory=list, repr=False)  # when each was made
    allowed: dict[int, int] = field(default_factory=dict)  # what a role gains here, by its id
    messages: dict[int, "Message"] = field(default_factory=dict, repr=False)  # oldest first

    @property
    def has_bot(self) -> bool:
        """Whether the bot is here. It is not where only a user's own install reaches."""
        return self.server.has_bot if self.server else self.type == DM

    @property
    def open_to_bot(self) -> bool:
        member = self.type != PRIVATE_THREAD or self.bot_added
        return self.has_bot and member and bool(self.bot_permissions & VIEW)

    @property
    def bot_permissions(self) -> int:
        granted = self.server.granted(BOT_ID) if self.server else 0
        return (EVERYONE | granted) & ~(self.parent or self).denied

    def gateway_json(self) -> Json:
        """The channel as the gateway sends it, which hides one that the bot can't view."""
        if self.server is None or self.bot_permissions & VIEW:
            return self.json()
        denial = {"id": str(self.server.id), "type": 0, "allow": "0", "deny": str(VIEW)}
        hidden = {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [denial]}
        return self.json() | hidden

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
                "archived": self.archived,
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
    mentionable: bool = True

    def json(self) -> Json:
        plain = {"color": 0, "hoist": False, "mentionable": self.mentionable, "flags": 0}
        return plain | {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions),
            "position": self.position,
            "managed": self.managed,
        }


@dataclass(eq=False)
class Server:
    """A Discord server. Every user is a member, except those who have `left`."""

    id: int
    name: str = "Card room"
    has_bot: bool = True
    has_commands: bool = False  # installed by the server, even without the bot
    locale: str = "en-US"
    channels: list[Channel] = field(default_factory=list)  # threads too
    roles: list[Role] = field(default_factory=list)  # without @everyone
    left: set[int] = field(default_factory=set)
    uploads_limited: bool = False
    wants_two_factor: bool = False  # of its moderators, and the bot's owner has none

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
        plain = {"nick": None, "avatar": None, "flags": 0, "deaf": False, "mute": False}
        return {"user": user, "roles": roles, "joined_at": JOINED, "pending": False} | plain | more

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
            "channels": [one.gateway_json() for one in self.channels if not one.parent],
            "threads": [one.json() for one in self.channels if one.parent and one.open_to_bot],
        }


class File(NamedTuple):
    id: int
    name: str
    alt_text: str | None
    content: bytes

    def json(self) -> Json:
        url = f"http://127.0.0.1/attachments/{self.id}/{self.name}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "description": self.alt_text,
            "size": len(self.content),
            "url": url,
            "proxy_url": url,
        }


class Message:
    """A message, which an edit changes in place. Keep a `snapshot()` to click on an old one."""

    def __init__(self, channel: Channel, flags: int = 0, origin: Json | None = None) -> None:
        self.id, self.channel, self.flags = snowflake(), channel, flags
        self.origin = origin or {}  # the fields that tie it to an interaction
        self.content = ""
        self.embeds: list[Json] = []
        self.rows: list[Json] = []
        self.files: list[File] = []
        self.allowed_mentions: Json | None = None
        self.replies_to: Message | None = None
        self.created, self.sent_at = timestamp(), time.monotonic()
        self.edited: str | None = None

    def __repr__(self) -> str:
        return f"<Message {self.content!r} {self.labels}>"

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def dangles(self) -> bool:
        """Whether others see it as a reply to a message that "was deleted"."""
        return not self.ephemeral and self.replies_to is not None and self.replies_to.ephemeral

    @property
    def loading(self) -> bool:
        return bool(self.flags & LOADING)

    @property
    def controls(self) -> list[Json]:
        return [item for row in self.rows for item in row["components"]]

    @property
    def labels(self) -> list[str]:
        """The buttons that can be pressed."""
        usable = (item for item in self.controls if not item.get("disabled"))
        return [item["label"] for item in usable if "label" in item and "custom_id" in item]

    def snapshot(self) -> "Message":
        return copy.copy(self)

    def write(self, body: Json, uploads: Uploads, edit: bool = False) -> None:
        """Take the fields that `body` gives, or none of them if it is refused."""
        check_message(body, uploads)
        if uploads and self.channel.server and self.channel.server.uploads_limited:
            raise Refusal("Access to file uploads has been limited", 403, 400001, violation=False)
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        rows = body.get("components", self.rows) or []
        files = self._files_after(body.get("attachments"), uploads)
        require(content.strip() or embeds or rows or files, "message: it is empty", code=50006)
        self.content, self.embeds, self.rows, self.files = content, embeds, rows, files
        self.allowed_mentions = body.get("allowed_mentions")
        self.flags &= ~LOADING
        if edit:
            self.edited = timestamp()

    def _files_after(self, listed: list[Json] | None, uploads: Uploads) -> list[File]:
        """List the files after an edit. Old ones stay if they are listed, or there is no list."""
        entries = {int(entry["id"]): entry for entry in listed or []}
        unknown = entries.keys() - uploads.keys() - {file.id for file in self.files}
        require(not unknown, f"attachments: no file has the id {unknown}")
        files = [file for file in self.files if listed is None or file.id in entries]
        for index, (name, content) in uploads.items():
            files.append(
                File(snowflake(), name, entries.get(index, {}).get("description"), content)
            )
        sized("files", files, 10)
        return files

    def json(self) -> Json:
        return self.origin | {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 20 if self.origin else 0,
            "author": BOT,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.rows,
            "attachments": [file.json() for file in self.files],
            "flags": self.flags,
            "timestamp": self.created,
            "edited_timestamp": self.edited,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
