"""One interaction, from a player's tap to the bot's answers."""

import asyncio
import secrets
import time
from collections.abc import Callable, Generator
from typing import Any, Protocol

from bot.demo.standin.limits import DEADLINE, FILE_SIZE, Json
from bot.demo.standin.world import BOT_ID, DM, Channel, Message, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5


class Unanswered(AssertionError):
    """The player saw "This interaction failed"."""


class Sender(Protocol):
    """What an interaction needs from its player."""

    id: int
    name: str
    locale: str
    permissions: int
    json: Json
    send: Callable[["Interaction", Json], None]
    on_settled: Callable[["Interaction"], None]


class Interaction:
    """A command or tap, sent as soon as it is made. Await it for the bot's first answer."""

    def __init__(
        self,
        player: Sender,
        channel: Channel,
        kind: int,
        name: str,
        data: Json,
        clicked: Message | None = None,
    ) -> None:
        self.player, self.channel, self.kind, self.name = player, channel, kind, name
        self.id, self.token = snowflake(), "aW50ZXJhY3Rpb246" + secrets.token_hex(70)
        self.clicked = clicked and channel.messages.get(clicked.id, clicked)
        self.answer: int | None = None  # the callback's type
        self.seconds: float | None = None  # until the callback
        self.message: Message | None = None  # the one that the callback sent or stands for
        self.followups: list[Message] = []
        self.choices: list[Json] | None = None
        self.modal: Json | None = None
        self.expired = False  # set it to have the token refused
        self.excused = False  # a fault was injected, so a late or second answer is no violation
        self._first_shown: Message | None = None
        self._settled, self._visible = asyncio.Event(), asyncio.Event()
        self._timer = asyncio.get_running_loop().call_later(DEADLINE, self._settle)
        self.sent_at = time.monotonic()
        player.send(self, self._json(data, clicked))

    def __repr__(self) -> str:
        return f"<{self.name!r} by {self.player.name}>"

    def __await__(self) -> Generator[Any, None, "Interaction"]:
        yield from self._settled.wait().__await__()
        if self.answer is None:
            raise Unanswered(f"{self} got no answer within {DEADLINE} s")
        return self

    async def shown(self, timeout: float = 30) -> Message:
        """The first message that the player gets to read, also after a deferral."""
        await self
        await asyncio.wait_for(self._visible.wait(), timeout)
        assert self._first_shown
        return self._first_shown

    def answered(self, answer: int) -> None:
        self.answer, self.seconds = answer, time.monotonic() - self.sent_at
        self._timer.cancel()
        self._settle()

    def show(self, message: Message) -> None:
        self._first_shown = self._first_shown or message
        self._visible.set()

    def origin(self) -> Json:
        """What a message says of the interaction that made it."""
        metadata = {"id": str(self.id), "type": self.kind, "user": self.player.json}
        if self.kind == COMMAND:
            metadata["name"] = self.name
        return {
            "webhook_id": str(BOT_ID),
            "application_id": str(BOT_ID),
            "interaction_metadata": metadata | {"authorizing_integration_owners": self._owners()},
        }

    def _settle(self) -> None:
        self.player.on_settled(self)
        self._settled.set()

    def _owners(self) -> Json:
        server = self.channel.server
        if not (self.channel.has_bot or (server and server.has_commands)):
            return {"1": str(self.player.id)}
        return {"0": str(server.id) if server else "0"}

    def _json(self, data: Json, clicked: Message | None) -> Json:
        channel, player = self.channel, self.player
        payload: Json = {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel": channel.json(),
            "channel_id": str(channel.id),
            "context": context_of(channel),
            "locale": player.locale,
            "app_permissions": str(channel.bot_permissions),
            "authorizing_integration_owners": self._owners(),
            "attachment_size_limit": FILE_SIZE,
            "entitlements": [],
        }
        if clicked:
            payload["message"] = clicked.json()
        if channel.server is None:
            return payload | {"user": player.json}
        return payload | {
            "guild_id": str(channel.server.id),
            "guild": {
                "id": str(channel.server.id),
                "locale": channel.server.locale,
                "features": [],
            },
            "guild_locale": channel.server.locale,
            "member": channel.server.member_json(player.json, permissions=str(player.permissions)),
        }


def context_of(channel: Channel) -> int:
    return 0 if channel.server else 1 if channel.type == DM else 2
