"""The /solitaire-admin commands: a server's daily post and its boards."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.ui.core.actions import Setting, Setup
from bot.ui.core.choices import LANGUAGES
from bot.ui.dispatcher import Dispatcher
from bot.ui.events.commands import EventCommands
from bot.ui.games.completion import quickly
from bot.ui.inspection import admin as inspection
from bot.ui.servers import moderation, settings
from bot.ui.servers import status as server_status
from bot.ui.servers.language import set_language
from bot.words.accounts import chosen_language
from bot.words.saying import translatable

_RESULT_HELP = translatable("Which result (default: the one that ended last)")


class SolitaireAdmin(app_commands.Group):
    """Discord decides who may use these: Manage Server, or whoever a server grants them to."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="solitaire-admin",
            description=translatable("Manage this server's daily post, leaderboards and events"),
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
        await self.dispatcher.act(interaction, Setup(Setting.TAB))

    @app_commands.command(
        description=translatable(
            "Post the daily challenge and yesterday's top three in a channel every day"
        )
    )
    @app_commands.describe(
        channel=translatable("Where to post"),
        hour=translatable(
            "The hour to post, 0 to 23, in the server's time zone (default: as last set, or 9)"
        ),
        time_zone=translatable(
            "Type a city or a country to find your time zone (default: as last set, or UTC)"
        ),
    )
    async def channel(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel,
        hour: Range[int, 0, 23] | None = None,
        time_zone: Range[str, 1, 100] | None = None,
    ) -> None:
        await self.dispatcher.command(interaction, settings.set_channel, channel, hour, time_zone)

    @app_commands.command(description=translatable("Choose the language for server-wide messages"))
    @app_commands.describe(
        language=translatable("The language of the daily post, races, co-op games and events")
    )
    @app_commands.choices(language=LANGUAGES)
    async def language(self, interaction: discord.Interaction, language: str) -> None:
        await self.dispatcher.command(interaction, set_language, chosen_language(language))

    @app_commands.command(description=translatable("Stop the daily post"))
    async def off(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, settings.stop_posts)

    @app_commands.command(
        description=translatable("Show this server's settings and recent admin actions")
    )
    async def status(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, server_status.status)

    @app_commands.command(
        description=translatable("Remove a result from this server's leaderboards")
    )
    @app_commands.describe(player=translatable("Whose result"), result=_RESULT_HELP)
    async def remove(
        self, interaction: discord.Interaction, player: discord.User, result: str = ""
    ) -> None:
        await self.dispatcher.command(interaction, moderation.remove, player, result)

    @app_commands.command(description=translatable("Put a removed result back"))
    @app_commands.describe(player=translatable("Whose result"), result=_RESULT_HELP)
    async def restore(
        self, interaction: discord.Interaction, player: discord.User, result: str = ""
    ) -> None:
        await self.dispatcher.command(interaction, moderation.set_removed, player.id, result, False)

    @app_commands.command(
        description=translatable("Bar a player from this server's leaderboards and events")
    )
    @app_commands.describe(player=translatable("Who"))
    async def bar(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.dispatcher.command(interaction, moderation.set_barred, player, True)

    @app_commands.command(
        description=translatable(
            "Let a barred player back into this server's leaderboards and events"
        )
    )
    @app_commands.describe(player=translatable("Who"))
    async def unbar(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.dispatcher.command(interaction, moderation.set_barred, player, False)

    @channel.autocomplete("time_zone")
    async def _zones(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(settings.offered_zones(typed, self.dispatcher.services.clock()))

    @app_commands.command(
        description=translatable(
            "See a result's replay, timing, accuracy and similarity to other games"
        )
    )
    @app_commands.describe(player=translatable("Whose result"), result=_RESULT_HELP)
    async def inspect(
        self, interaction: discord.Interaction, player: discord.User, result: str = ""
    ) -> None:
        await self.dispatcher.command(interaction, inspection.inspect, player, result)

    @app_commands.command(
        description=translatable("List results that are unusually similar to another player's game")
    )
    @app_commands.describe(page=translatable("Which page of the list"))
    async def copies(self, interaction: discord.Interaction, page: Range[int, 1, 9999] = 1) -> None:
        await self.dispatcher.command(interaction, inspection.copies, page)

    @inspect.autocomplete("result")
    async def _any(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        services = self.dispatcher.services
        return await quickly(moderation.offered_results(services, interaction, typed, None))

    @remove.autocomplete("result")
    async def _counted(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        services = self.dispatcher.services
        return await quickly(moderation.offered_results(services, interaction, typed, False))

    @restore.autocomplete("result")
    async def _removed(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        services = self.dispatcher.services
        return await quickly(moderation.offered_results(services, interaction, typed, True))
