"""Getting a screen to the player within Discord's three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import aiohttp
import discord

from bot.ui.core.library import respond
from bot.ui.core.permissions import may_post
from bot.ui.core.posting import post
from bot.ui.core.screen import Screen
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
    """Answers in one call if the screen is ready in time, and defers if not."""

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

    async def send(self, screen: Screen) -> None:
        self._timer.cancel()
        if screen.launches and self._deferral is None:  # it can only be the first answer
            await self._interaction.response.launch_activity()
            return
        following: Screen | None = screen
        while following is not None:
            sent = await self._post_plainly(following) if self._would_dangle(following) else None
            sent = sent or await with_file_if_allowed(following, self._answer)
            self._shown += 1
            if following.on_sent is not None and sent.message_id is not None:
                await following.on_sent(sent.message_id)
            if following.on_answered is not None:
                following.on_answered(partial(_edit_later, self._interaction, sent.edit))
            following = following.then

    def _would_dangle(self, screen: Screen) -> bool:
        """Under a private message, a public answer shows as a reply to a deleted one."""
        if screen.private or (self._edits(screen) and not self._shown):
            return False
        private_tap = self._tapped is not None and self._tapped.flags.ephemeral
        return private_tap or self._opened_privately

    async def _post_plainly(self, screen: Screen) -> _Sent | None:
        """None where the bot can't post, and so has to answer after all."""
        interaction = self._interaction
        if interaction.channel_id is None or not may_post(interaction):
            return None
        if not self._shown:
            self._deferral = self._deferral or asyncio.create_task(self._defer())
            await self._deferral
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        try:
            message_id = await post(channel, screen, f"{interaction.id}-{self._shown}")
        except discord.HTTPException:
            return None
        if self._tapped is None and not self._shown:
            await self._drop_placeholder()
        return _Sent(message_id, channel.get_partial_message(message_id).edit)

    async def _answer(self, screen: Screen) -> _Sent:
        if self._shown:
            return await self._follow_up(screen)
        if self._deferral is not None:
            await self._deferral
            return await self._send_late(screen)
        try:
            message_id = await _reconnecting(lambda: self._send_now(screen))
        except discord.HTTPException as error:
            # A retry can find that the first try got through after all.
            if error.code != _ALREADY_ANSWERED:
                raise
            message_id = (await self._interaction.original_response()).id
        return _Sent(message_id, self._interaction.edit_original_response)

    def _edits(self, screen: Screen) -> bool:
        tapped = self._tapped
        return (
            screen.in_place
            and tapped is not None
            and (tapped.flags.ephemeral or not screen.private)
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

    async def _send_now(self, screen: Screen) -> int | None:
        interaction, kinds = self._interaction, discord.InteractionResponseType
        if self._edits(screen):
            await respond(interaction, kinds.message_update, screen.as_edit())
            return self._tapped.id if self._tapped else None
        self._opened_privately = screen.private
        message = screen.as_new() | {"flags": discord.MessageFlags(ephemeral=screen.private)}
        wants_id = screen.on_sent is not None
        return await respond(interaction, kinds.channel_message, message, wants_id=wants_id)

    async def _send_late(self, screen: Screen) -> _Sent:
        edit = self._interaction.edit_original_response
        if self._edits(screen) or (self._tapped is None and screen.private):
            return _Sent((await _reconnecting(lambda: edit(**screen.as_edit()))).id, edit)
        if self._tapped is not None:
            return await self._follow_up(screen)
        # The first follow-up would take the private placeholder's place, so fill that first.
        await _reconnecting(lambda: edit(content=say("Ready.")))
        sent = await self._follow_up(screen)
        await self._drop_placeholder()
        return sent

    async def _drop_placeholder(self) -> None:
        with suppress(discord.HTTPException):
            await self._interaction.delete_original_response()

    async def _follow_up(self, screen: Screen) -> _Sent:
        followup = self._interaction.followup
        message = await followup.send(**screen.as_new(), ephemeral=screen.private, wait=True)
        return _Sent(message.id, message.edit)


async def _edit_later(interaction: discord.Interaction, edit: _Edit, screen: Screen) -> None:
    if interaction.is_expired():
        return
    try:
        await with_file_if_allowed(
            screen, lambda screen: _reconnecting(lambda: edit(**screen.as_edit()))
        )
    except discord.HTTPException as error:
        if error.status not in _OUT_OF_REACH:
            raise


async def _reconnecting(call: Callable[[], Awaitable[T]]) -> T:
    """For calls that are safe to repeat. discord.py gives up when a kept connection has gone."""
    try:
        return await call()
    except aiohttp.ClientConnectionError:
        return await call()
