"""The Discord client."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import tasks

from bot.pages.entry import Entry, Observer
from bot.pages.page import Page
from bot.pages.request import Declined
from bot.play.services import Services
from bot.ui.commands import Solitaire
from bot.ui.core.language import CommandTranslator, SpeakingTree
from bot.ui.core.library import is_answered
from bot.ui.core.permissions import invite_link
from bot.ui.dispatcher import Dispatcher
from bot.ui.registration import Registration
from bot.ui.request import ChatRequest
from bot.ui.servers import roll
from bot.ui.servers.admin import SolitaireAdmin
from bot.ui.timer import TICK_SECONDS, Timer
from bot.words.saying import say

log = logging.getLogger(__name__)

DRAIN_SECONDS = 15
_LAST_WORD_SECONDS = 3


class KlondikeBot(discord.AutoShardedClient):
    def __init__(
        self, services: Services, *, shard_count: int | None = None, observe: Observer | None = None
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.services = services
        self.entry = Entry(services, observe)
        self.dispatcher = Dispatcher(self.entry)
        self.timer = Timer(self, services, self.dispatcher.stale)
        self._had_session: set[int] = set()
        self.tree = SpeakingTree(self, services)
        self.tree.add_command(Solitaire(self.dispatcher))
        self.tree.add_command(SolitaireAdmin(self.dispatcher))
        self.tree.error(self._on_command_error)
        self._registration = Registration(self.tree)

    @property
    def in_flight(self) -> int:
        return self.entry.in_flight

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None, "known after login"
        return invite_link(self.application_id)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(CommandTranslator())
        await self._registration.start()

    async def close(self) -> None:
        self._registration.stop()
        await super().close()

    async def on_ready(self) -> None:
        # The roll comes first, or tidying could delete a server that has taken the bot back.
        try:
            if not self._ticker.is_running():
                await roll.take_first_roll(self, self.services)
        finally:
            if not self._ticker.is_running() and not self.entry.closing:
                self._ticker.start()

    async def on_shard_connect(self, shard_id: int) -> None:
        # A resume replays what was missed. A new session, which this announces, does not.
        if shard_id in self._had_session:
            self.services.presence.roll_due = True
        self._had_session.add(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.presence.set_present(guild.id, True)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        # At the start this comes for every server, and the roll call covers them all at once.
        if self.is_ready():
            await self.services.presence.set_present(guild.id, True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.presence.set_present(guild.id, False)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.dispatcher.tap(interaction)

    async def drain(self) -> None:
        """Stop taking work, and finish what is under way. Call this before `close`."""
        self._ticker.cancel()
        self.services.dealer.stop()
        await asyncio.gather(self.entry.drain(DRAIN_SECONDS), self.timer.finish(DRAIN_SECONDS))
        if self.in_flight:
            # Whoever still waits for the solver can be told so only while we are connected.
            log.warning("%d interactions did not finish in time.", self.in_flight)
            await self.services.workers.close()
            await self.entry.drain(_LAST_WORD_SECONDS)

    @tasks.loop(seconds=TICK_SECONDS)
    async def _ticker(self) -> None:
        await self.timer.tick()

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that failed before it reached us, such as one from another release."""
        if is_answered(interaction) or interaction.type is discord.InteractionType.autocomplete:
            log.error("A command failed", exc_info=error)
            return

        async def fail(_: ChatRequest) -> Page:
            if isinstance(error, app_commands.TransformerError):
                raise Declined(
                    say(
                        "I can't use the value that you gave for one of the options. Run the "
                        "command again and pick a value from the list."
                    )
                )
            if isinstance(
                error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            ):
                raise Declined(say("That command has changed. Reload Discord and try again."))
            raise error

        await self.dispatcher.command(interaction, fail)
