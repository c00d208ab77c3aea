"""Getting a message to the player within Discord's three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import aiohttp
import discord

from bot.ui.core.library import respond
from bot.ui.core.message import Message
from bot.ui.core.permissions import may_post
from bot.ui.core.posting import post
from bot.ui.core.uploads import with_file_if_allowed
from bot.words.saying import say

T = TypeVar("T")

# Leaves over a second for the deferral itself to arrive.
DEFER_AFTER = 1.8
# A host whose clock runs fast would otherwise defer every tap.
_SOONEST = 0.4
_ALREADY_ANSWERED = 40060
_OUT_OF_REACH = (401, 403, 404)  # the token, the channel or the message

_Edit = Callable[..., Awaitable[object]]


class _Sent(NamedTuple):
    message_id: int | None
    edit: _Edit


class Reply:
    """Answers in one call if the message is ready in time, and defers if not."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._tapped = interaction.message
        self._deferral: asyncio.Task[None] | None = None
        self._shown = 0  # messages so far
        self._opened_privately = False  # follow-ups hang under the first answer
        self.deferred = False  # for want of time
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        wait = min(max(DEFER_AFTER - age, _SOONEST), DEFER_AFTER)
        self._timer = asyncio.get_running_loop().call_later(wait, self._begin_deferring)

    async def send(self, message: Message) -> None:
        self._timer.cancel()
        if message.launches and self._deferral is None:  # it can only be the first answer
            await self._interaction.response.launch_activity()
            return
        following: Message | None = message
        while following is not None:
            sent = await self._post_plainly(following) if self._would_dangle(following) else None
            sent = sent or await with_file_if_allowed(following, self._answer)
            self._shown += 1
            if following.on_sent is not None and sent.message_id is not None:
                await following.on_sent(sent.message_id)
            if following.on_answered is not None:
                following.on_answered(partial(_edit_later, self._interaction, sent.edit))
            following = following.then

    def _would_dangle(self, message: Message) -> bool:
        """Tell whether Discord would show this public answer as a reply to a deleted message.

        It does that when the answer hangs under a private message.
        """
        if message.private or (self._edits(message) and not self._shown):
            return False
        private_tap = self._tapped is not None and self._tapped.flags.ephemeral
        return private_tap or self._opened_privately

    async def _post_plainly(self, message: Message) -> _Sent | None:
        """Post with the bot's own token, and not as an answer. Returns None where it can't."""
        interaction = self._interaction
        if interaction.channel_id is None or not may_post(interaction):
            return None
        if not self._shown:
            self._deferral = self._deferral or asyncio.create_task(self._defer())
            await self._deferral
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        try:
            message_id = await post(channel, message, f"{interaction.id}-{self._shown}")
        except discord.HTTPException:
            return None
        if self._tapped is None and not self._shown:
            await self._drop_placeholder()
        return _Sent(message_id, channel.get_partial_message(message_id).edit)

    async def _answer(self, message: Message) -> _Sent:
        if self._shown:
            return await self._follow_up(message)
        if self._deferral is not None:
            await self._deferral
            return await self._send_late(message)
        try:
            message_id = await _reconnecting(lambda: self._send_now(message))
        except discord.HTTPException as error:
            # A retry can find that the first try got through after all.
            if error.code != _ALREADY_ANSWERED:
                raise
            message_id = (await self._interaction.original_response()).id
        return _Sent(message_id, self._interaction.edit_original_response)

    def _edits(self, message: Message) -> bool:
        tapped = self._tapped
        return (
            message.page.in_place
            and tapped is not None
            and (tapped.flags.ephemeral or not message.private)
        )

    def _begin_deferring(self) -> None:
        self.deferred = True
        self._opened_privately = self._tapped is None
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Private, because the answer may turn out to be, and that can't be changed later.
        try:
            await _reconnecting(lambda: self._interaction.response.defer(ephemeral=True))
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise

    async def _send_now(self, message: Message) -> int | None:
        interaction, kinds = self._interaction, discord.InteractionResponseType
        if self._edits(message):
            await respond(interaction, kinds.message_update, message.as_edit())
            return self._tapped.id if self._tapped else None
        self._opened_privately = message.private
        parts = message.as_new() | {"flags": discord.MessageFlags(ephemeral=message.private)}
        wants_id = message.on_sent is not None
        return await respond(interaction, kinds.channel_message, parts, wants_id=wants_id)

    async def _send_late(self, message: Message) -> _Sent:
        edit = self._interaction.edit_original_response
        if self._edits(message) or (self._tapped is None and message.private):
            return _Sent((await _reconnecting(lambda: edit(**message.as_edit()))).id, edit)
        if self._tapped is not None:
            return await self._follow_up(message)
        # The first follow-up would take the private placeholder's place, so fill that first.
        await _reconnecting(lambda: edit(content=say("Ready.")))
        sent = await self._follow_up(message)
        await self._drop_placeholder()
        return sent

    async def _drop_placeholder(self) -> None:
        with suppress(discord.HTTPException):
            await self._interaction.delete_original_response()

    async def _follow_up(self, message: Message) -> _Sent:
        followup = self._interaction.followup
        sent = await followup.send(**message.as_new(), ephemeral=message.private, wait=True)
        return _Sent(sent.id, sent.edit)


async def _edit_later(interaction: discord.Interaction, edit: _Edit, message: Message) -> None:
    if interaction.is_expired():
        return
    try:
        await with_file_if_allowed(
            message, lambda message: _reconnecting(lambda: edit(**message.as_edit()))
        )
    except discord.HTTPException as error:
        if error.status not in _OUT_OF_REACH:
            raise


async def _reconnecting(call: Callable[[], Awaitable[T]]) -> T:
    """Make a call that is safe to repeat, twice if its connection has closed meanwhile."""
    try:
        return await call()
    except aiohttp.ClientConnectionError:
        return await call()
