"""Telling Discord which commands there are."""

import asyncio
import logging

import aiohttp
import discord
from discord import app_commands

from bot.ui.core import library

log = logging.getLogger(__name__)

_ENTRY_POINT = 4  # the type of the command that Discord adds once Activities are on
_TOO_MANY_TODAY = 30034
_TRY_SECONDS = 30
_FIRST_WAIT, _LONGEST_WAIT = 2, 900


class Registration:
    def __init__(self, tree: app_commands.CommandTree) -> None:
        self._tree = tree
        self._retrying: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """If Discord is only out of order, go on trying, and serve the commands that it has."""
        if not await self._registered():
            self._retrying = asyncio.create_task(self._retry())

    def stop(self) -> None:
        if self._retrying is not None:
            self._retrying.cancel()

    async def _retry(self) -> None:
        wait = _FIRST_WAIT
        try:
            while True:
                await asyncio.sleep(wait)
                if await self._registered():
                    log.info("The commands are registered.")
                    return
                wait = min(2 * wait, _LONGEST_WAIT)
        except discord.HTTPException as error:
            log.error("Discord refused the commands, so its old ones stay: %s", error)

    async def _registered(self) -> bool:
        """Raises what trying again would not mend."""
        try:
            async with asyncio.timeout(_TRY_SECONDS):
                known = await library.registered_commands(self._tree.client)
                # Discord refuses an overwrite that leaves it out.
                kept = [command for command in known if command.get("type") == _ENTRY_POINT]
                await library.overwrite_commands(self._tree, kept)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if isinstance(error, discord.HTTPException) and not _passes(error):
                raise
            why = " ".join(str(error).split())[:200] or "no answer"
            log.warning("Could not register the commands, and will try again: %s", why)
            return False
        return True


def _passes(error: discord.HTTPException) -> bool:
    return error.status >= 500 or error.status == 429 or error.code == _TOO_MANY_TODAY
