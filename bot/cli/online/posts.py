"""Posting the samples so that nobody can tap them, and deleting them again."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

import discord

from bot.cli.report import Fault
from bot.ui.core.library import Components
from bot.ui.core.message import Message
from bot.ui.core.posting import UNREACHABLE, post

_NOTE = "This is a test by the bot's host. It will be deleted in a moment."


@dataclass
class _Post:
    """One sample's way into a channel. The bot's `post` takes it for the channel itself."""

    channel: discord.PartialMessageable
    nonce: str = field(default_factory=lambda: secrets.token_hex(8))
    sent: discord.Message | None = None
    in_doubt: bool = False  # no answer came, so it may be in the channel

    async def send(self, *, view: Components, **parts: Any) -> discord.Message:
        # The buttons name a game by its id, which is someone's in the bot's real database.
        rows = [
            [control | {"disabled": True} for control in row["components"]]
            for row in view.to_components()
        ]
        self.in_doubt = True
        try:
            self.sent = await self.channel.send(**parts, view=Components(rows), silent=True)
        except discord.HTTPException as error:
            self.in_doubt = error.status >= 500
            raise
        return self.sent

    async def delete(self) -> None:
        if self.sent is None and self.in_doubt:
            # For a nonce that it has seen, Discord returns the first message and posts nothing.
            self.sent = await self.channel.send(_NOTE, nonce=self.nonce, silent=True)
        if self.sent is not None:
            with suppress(discord.NotFound):
                await self.sent.delete()


class Posts:
    def __init__(self, client: discord.Client, seconds: float) -> None:
        self._client, self._seconds = client, seconds
        self.begun: dict[asyncio.Task[int], _Post] = {}

    async def send(self, channel_id: int, what: str, message: Message) -> str:
        """Post a sample. If this is cancelled, the post still ends, so that it can be deleted."""
        one = _Post(self._client.get_partial_messageable(channel_id))
        marked = replace(message, page=replace(message.page, notes=[*message.page.notes, _NOTE]))
        posting = post(cast("discord.abc.Messageable", one), marked, one.nonce)
        task = asyncio.create_task(asyncio.wait_for(posting, self._seconds))
        self.begun[task] = one
        await asyncio.shield(task)
        if message.page.picture and not (one.sent and one.sent.attachments):
            raise Fault(
                f"Discord took {what} only without its picture, as it has limited uploads in this "
                "server. Players there get text instead. The server's owner can appeal to Discord."
            )
        return f"Discord took {what}."

    async def delete_all(self) -> str:
        await asyncio.gather(*self.begun, return_exceptions=True)
        left = 0
        for one in self.begun.values():
            try:
                await asyncio.wait_for(one.delete(), self._seconds)
            except UNREACHABLE:
                left += 1
        if left:
            raise Fault(f"{left} of the samples may still be in the channel. Delete them by hand.")
        return "No sample is left in the channel."
