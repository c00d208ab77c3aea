"""The /solitaire-admin commands: a server's daily post and its boards."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.play.refusals import Refusal
from bot.store.ranking.moderation import Ranked
from bot.store.ranking.periods import start_of
from bot.ui.core.permissions import missing_permissions
from bot.ui.core.request import Request
from bot.ui.core.screen import MOST_OPTIONS, Screen
from bot.ui.core.words import count, plain
from bot.ui.dispatcher import Dispatcher
from bot.ui.games.completion import quickly

_RESULT_HELP = "Which one; their latest if left out"
_NAMES_SHOWN = 15


class SolitaireAdmin(app_commands.Group):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="solitaire-admin",
            description="This server's daily post and leaderboards",
            default_permissions=discord.Permissions(manage_guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )
        self.dispatcher = dispatcher

    @app_commands.command(description="Post yesterday's podium and today's challenge each day")
    @app_commands.describe(channel="Where to post", hour="In UTC; left out, as before or 9")
    async def channel(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel,
        hour: Range[int, 0, 23] | None = None,
    ) -> None:
        await self.dispatcher.command(interaction, _set_channel, channel, hour)

    @app_commands.command(description="Stop the daily post")
    async def off(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, _stop_posts)

    @app_commands.command(description="Show this server's settings")
    async def status(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, _status)

    @app_commands.command(description="Take a result off this server's boards")
    @app_commands.describe(player="Whose result", result=_RESULT_HELP)
    async def remove(
        self, interaction: discord.Interaction, player: discord.User, result: str = ""
    ) -> None:
        await self.dispatcher.command(interaction, _set_removed, player, result, True)

    @app_commands.command(description="Put a removed result back")
    @app_commands.describe(player="Whose result", result=_RESULT_HELP)
    async def restore(
        self, interaction: discord.Interaction, player: discord.User, result: str = ""
    ) -> None:
        await self.dispatcher.command(interaction, _set_removed, player, result, False)

    @app_commands.command(description="Keep a player off this server's boards")
    @app_commands.describe(player="Who")
    async def bar(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.dispatcher.command(interaction, _set_barred, player, True)

    @app_commands.command(description="Let a barred player back on the boards")
    @app_commands.describe(player="Who")
    async def unbar(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.dispatcher.command(interaction, _set_barred, player, False)

    @remove.autocomplete("result")
    async def _counted(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(self._results(interaction, typed, removed=False))

    @restore.autocomplete("result")
    async def _removed(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(self._results(interaction, typed, removed=True))

    async def _results(
        self, interaction: discord.Interaction, typed: str, removed: bool
    ) -> list[Choice[str]]:
        player = interaction.namespace.player
        if player is None or interaction.guild_id is None or not _is_admin(interaction):
            return []
        found = await self.dispatcher.services.servers.results(
            interaction.guild_id, player.id, removed
        )
        fitting = [result for result in found if typed.lower() in _describe(result).lower()]
        return [Choice(name=_describe(r), value=str(r.game_id)) for r in fitting[:MOST_OPTIONS]]


def _is_admin(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def _server(request: Request) -> int:
    server_id = request.need_server()
    if not _is_admin(request.interaction):
        raise Refusal("This command needs the Manage Server permission.")
    return server_id


def _describe(result: Ranked) -> str:
    kind = "daily" if result.board == "dailies" else "race win" if result.race_won else "free game"
    return (
        f"#{result.game_id}: {result.day} {kind}, Draw {result.draw}, "
        f"{result.score} points, {'won' if result.won else 'not won'}"
    )


async def _set_channel(request: Request, channel: discord.TextChannel, hour: int | None) -> Screen:
    server_id, servers = _server(request), request.services.servers
    granted = channel.permissions_for(channel.guild.me)
    if missing := missing_permissions(granted):
        raise Refusal(f"I can't post in {channel.mention}. Grant me these there first: {missing}.")
    if hour is None:
        server = await servers.get(server_id)
        hour = 9 if server.channel_id is None else server.hour
    await servers.set_channel(server_id, channel.id, hour)
    at = int(start_of(request.services.today)) + hour * 3600
    text = (
        f"I'll post in {channel.mention} each day at {hour:02}:00 UTC (<t:{at}:t> your time). "
        "If that has passed today and no post has gone out, one follows in a moment."
    )
    if hour == 0:
        text += "\nWhile someone here is still playing yesterday's, it waits, until 01:00 at most."
    if not granted.read_message_history:
        text += (
            "\n-# With Read Message History there, I could check whether a post arrived during an "
            "outage. Without it I skip that day's, rather than post twice."
        )
    return Screen(text)


async def _stop_posts(request: Request) -> Screen:
    await request.services.servers.set_channel(_server(request), None)
    return Screen("The daily post is off.")


async def _status(request: Request) -> Screen:
    overview = await request.services.servers.overview(_server(request))
    server = overview.server
    if server.channel_id is None:
        post = "off. Turn it on with `/solitaire-admin channel`."
    elif server.paused:
        post = f"**paused**: {server.paused}. Set the channel again to resume."
    else:
        post = f"<#{server.channel_id}> at {server.hour:02}:00 UTC."
    barred = _listed([plain(name) for name in overview.barred])
    whose = _listed([f"{plain(name)} ({number:,})" for name, number in overview.removed])
    return Screen(
        f"Daily post: {post}\nBarred: {barred or 'nobody'}.\n"
        f"Removed: {count(sum(number for _, number in overview.removed), 'result')}.",
        details=whose and f"Removed results: {whose}.",
    )


def _listed(names: list[str]) -> str:
    others = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN] + [f"{others:,} more"] * (others > 0))


async def _set_removed(request: Request, player: discord.User, which: str, on: bool) -> Screen:
    result = await request.services.servers.set_removed(_server(request), player.id, which, on)
    done, undo = ("Removed", "restore") if on else ("Restored", "remove")
    return Screen(
        f"{done} **{plain(player.display_name)}**'s result {_describe(result)}. "
        f"This holds in this server only, and `/solitaire-admin {undo}` undoes it."
    )


async def _set_barred(request: Request, player: discord.User, on: bool) -> Screen:
    await request.services.servers.set_barred(_server(request), player.id, player.display_name, on)
    state, undo = ("is off", "unbar") if on else ("is back on", "bar")
    return Screen(
        f"**{plain(player.display_name)}** {state} this server's boards. "
        f"`/solitaire-admin {undo}` undoes that."
    )
