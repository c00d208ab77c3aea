"""Getting a screen to the player within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

from bot.ui.core.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

# Leaves over a second for the deferral itself to arrive.
DEFER_AFTER = 1.8
# A host whose clock runs fast would otherwise defer every tap.
_SOONEST = 0.4
_ALREADY_ANSWERED = 40060


class Reply:
    """Answers in one call if the screen is ready in time, and defers if not."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._tapped = interaction.message
        self._deferral: asyncio.Task[None] | None = None
        self._shown = False
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        wait = min(max(DEFER_AFTER - age, _SOONEST), DEFER_AFTER)
        self._timer = asyncio.get_running_loop().call_later(wait, self._begin_deferring)

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    async def send(self, screen: Screen) -> None:
        self._timer.cancel()
        message_id: int | None
        if self._shown:
            message_id = await self._follow_up(screen)
        elif self._deferral is not None:
            await self._deferral
            message_id = await self._send_late(screen)
        else:
            try:
                message_id = await _reconnecting(lambda: self._send_now(screen))
            except discord.HTTPException as error:
                # A retry can find that the first try got through after all.
                if error.code != _ALREADY_ANSWERED:
                    raise
                message_id = (await self._interaction.original_response()).id
        self._shown = True
        while True:
            if screen.on_sent is not None and message_id is not None:
                await screen.on_sent(message_id)
            if screen.then is None:
                return
            screen = screen.then
            message_id = await self._follow_up(screen)

    def _edits(self, screen: Screen) -> bool:
        tapped = self._tapped
        return (
            screen.in_place
            and tapped is not None
            and (tapped.flags.ephemeral or not screen.private)
        )

    def _begin_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Private, because the answer may turn out to be, and that can't be changed later.
        try:
            await _reconnecting(lambda: self._interaction.response.defer(ephemeral=True))
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise

    async def _send_now(self, screen: Screen) -> int | None:
        response = self._interaction.response
        if self._edits(screen):
            await response.edit_message(**screen.as_edit())
            return self._tapped.id if self._tapped else None
        return (await response.send_message(**screen.as_new(), ephemeral=screen.private)).message_id

    async def _send_late(self, screen: Screen) -> int | None:
        interaction = self._interaction
        if self._edits(screen) or (self._tapped is None and screen.private):
            edit = interaction.edit_original_response
            return (await _reconnecting(lambda: edit(**screen.as_edit()))).id
        if self._tapped is not None:
            return await self._follow_up(screen)
        # The first follow-up would take the private placeholder's place, so fill that first.
        await _reconnecting(lambda: interaction.edit_original_response(content="Ready."))
        message_id = await self._follow_up(screen)
        with suppress(discord.HTTPException):
            await interaction.delete_original_response()
        return message_id

    async def _follow_up(self, screen: Screen) -> int:
        followup = self._interaction.followup
        return (await followup.send(**screen.as_new(), ephemeral=screen.private, wait=True)).id


async def _reconnecting(call: Callable[[], Awaitable[T]]) -> T:
    """For calls that are safe to repeat. discord.py gives up when a kept connection has gone."""
    try:
        return await call()
    except aiohttp.ClientConnectionError:
        return await call()
