"""The /solitaire-admin commands: a server's daily post and its boards."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.ui.core.ids import Route, Setup, action
from bot.ui.core.language import LANGUAGE_CHOICES, chosen_language
from bot.ui.dispatcher import Dispatcher
from bot.ui.events.commands import EventCommands
from bot.ui.games.completion import quickly
from bot.ui.inspection import admin as inspection
from bot.ui.servers import moderation, settings
from bot.ui.servers import status as server_status
from bot.ui.servers.language import set_language
from bot.words.saying import translatable

_RESULT_HELP = translatable("Which one; their latest if left out")


class SolitaireAdmin(app_commands.Group):
    """Discord decides who may use these: Manage Server, or whoever a server grants them to."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="solitaire-admin",
            description=translatable("This server's daily post and leaderboards"),
            default_permissions=discord.Permissions(manage_guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )
        self.dispatcher = dispatcher
        self.add_command(EventCommands(dispatcher))

    @app_commands.command(
        description=translatable("Set up the daily post, public channels and roles on one page")
    )
    async def setup(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.SETUP, Setup.TAB, ""))

    @app_commands.command(
        description=translatable("Post yesterday's podium and today's challenge each day")
    )
    @app_commands.describe(
        channel=translatable("Where to post"),
        hour=translatable("In the time zone, or else UTC; left out, as before or 9"),
        time_zone=translatable("Type a city or a country; left out, as before or UTC"),
    )
    async def channel(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel,
        hour: Range[int, 0, 23] | None = None,
        time_zone: Range[str, 1, 100] | None = None,
    ) -> None:
        await self.dispatcher.command(interaction, settings.set_channel, channel, hour, time_zone)

    @app_commands.command(description=translatable("Choose the language of messages for everyone"))
    @app_commands.describe(language=translatable("For the daily post, races, co-op and events"))
    @app_commands.choices(language=LANGUAGE_CHOICES)
    async def language(self, interaction: discord.Interaction, language: str) -> None:
        await self.dispatcher.command(interaction, set_language, chosen_language(language))

    @app_commands.command(description=translatable("Stop the daily post"))
    async def off(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, settings.stop_posts)

    @app_commands.command(description=translatable("Show this server's settings, and who did what"))
    async def status(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, server_status.status)

    @app_commands.command(description=translatable("Take a result off this server's boards"))
    @app_commands.describe(player=translatable("Whose result"), result=_RESULT_HELP)
    async def remove(
        self, interaction: discord.Interaction, player: discord.User, result: str = ""
    ) -> None:
        await self.dispatcher.command(interaction, moderation.set_removed, player, result, True)

    @app_commands.command(description=translatable("Put a removed result back"))
    @app_commands.describe(player=translatable("Whose result"), result=_RESULT_HELP)
    async def restore(
        self, interaction: discord.Interaction, player: discord.User, result: str = ""
    ) -> None:
        await self.dispatcher.command(interaction, moderation.set_removed, player, result, False)

    @app_commands.command(description=translatable("Keep a player off this server's boards"))
    @app_commands.describe(player=translatable("Who"))
    async def bar(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.dispatcher.command(interaction, moderation.set_barred, player, True)

    @app_commands.command(description=translatable("Let a barred player back on the boards"))
    @app_commands.describe(player=translatable("Who"))
    async def unbar(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.dispatcher.command(interaction, moderation.set_barred, player, False)

    @channel.autocomplete("time_zone")
    async def _zones(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(settings.offered_zones(typed, self.dispatcher.services.clock()))

    @app_commands.command(description=translatable("See the facts about a player's result"))
    @app_commands.describe(player=translatable("Whose result"), result=_RESULT_HELP)
    async def inspect(
        self, interaction: discord.Interaction, player: discord.User, result: str = ""
    ) -> None:
        await self.dispatcher.command(interaction, inspection.inspect, player, result)

    @app_commands.command(description=translatable("List the results that look copied"))
    @app_commands.describe(page=translatable("Which page of the list"))
    async def copies(self, interaction: discord.Interaction, page: Range[int, 1, 9999] = 1) -> None:
        await self.dispatcher.command(interaction, inspection.copies, page)

    @inspect.autocomplete("result")
    @remove.autocomplete("result")
    async def _counted(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        services = self.dispatcher.services
        return await quickly(moderation.offered_results(services, interaction, typed, False))

    @restore.autocomplete("result")
    async def _removed(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        services = self.dispatcher.services
        return await quickly(moderation.offered_results(services, interaction, typed, True))
