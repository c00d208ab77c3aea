"""Telling Discord which commands there are."""

import asyncio
import logging

import aiohttp
import discord
from discord import app_commands

from bot.ui.core import library
from bot.ui.core.message import command_ids

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # the type of the command that Discord adds once Activities are on
_TOO_MANY_TODAY = 30034
_TRY_SECONDS = 30
_FIRST_WAIT, _LONGEST_WAIT = 2, 900
_REFUSED = "Discord refused the commands, so its old ones stay: %s"


class Registration:
    def __init__(self, tree: app_commands.CommandTree) -> None:
        self._tree = tree
        self._has_commands = False  # Discord holds some of ours
        self._retrying: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Register the commands. During an outage, keep trying in the background.

        If Discord finds fault with them, the bot runs on its old ones, and raises if it has none.
        """
        try:
            if not await self._registered():
                self._retrying = asyncio.create_task(self._retry())
        except discord.HTTPException as error:
            if error.status != 400 or not self._has_commands:
                raise
            log.error(_REFUSED, error)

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
            log.error(_REFUSED, error)

    async def _registered(self) -> bool:
        """Try once, and return whether it worked. Raises an error that a retry would not mend."""
        try:
            async with asyncio.timeout(_TRY_SECONDS):
                known = await library.registered_commands(self._tree.client)
                self._note_ids(known)
                # Discord refuses an overwrite that leaves it out.
                kept = [command for command in known if command.get("type") == ENTRY_POINT]
                self._note_ids(await library.overwrite_commands(self._tree, kept))
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if isinstance(error, discord.HTTPException) and not _passes(error):
                raise
            why = " ".join(str(error).split())[:200] or "no answer"
            log.warning("Could not register the commands, and will try again: %s", why)
            return False
        return True

    def _note_ids(self, registered: list[library.Payload]) -> None:
        """Note each command's id, with which a message can mention it. Subcommands share one."""
        ids = {command["name"]: command["id"] for command in registered}
        for command in self._tree.walk_commands():
            name = command.qualified_name
            if not isinstance(command, app_commands.Group) and (found := ids.get(name.split()[0])):
                command_ids[name] = found
                self._has_commands = True


def _passes(error: discord.HTTPException) -> bool:
    return error.status >= 500 or error.status == 429 or error.code == _TOO_MANY_TODAY
