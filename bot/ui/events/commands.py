"""The /solitaire-admin event commands, and autocomplete for an event's name."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.facts.events import Repeat, Terms
from bot.play.events.events import LONGEST_NAME, MOST_DAYS, MOST_DEALS, OLDEST_ACCOUNT, key_of
from bot.play.services import Services
from bot.ui.core.choices import DRAWS, GRADES, choices
from bot.ui.core.controls import MOST_OPTIONS
from bot.ui.dispatcher import Dispatcher
from bot.ui.events import admin
from bot.ui.games.completion import quickly
from bot.words.event_standings import local_day
from bot.words.figures import dotted
from bot.words.markup import PLAIN
from bot.words.saying import say, speaking, translatable, verbatim
from engine.rules import Difficulty


async def offered_events(
    services: Services, interaction: discord.Interaction, typed: str, past_too: bool = True
) -> list[Choice[str]]:
    found = await services.events.matching(interaction.guild_id or 0, typed)
    with speaking(markup=PLAIN):
        return [
            Choice(
                name=dotted(
                    verbatim(event.terms.name),
                    local_day(event, event.starts_at),
                    say("cancelled") if event.cancelled else "",
                ),
                value=key_of(event),
            )
            for event in found[:MOST_OPTIONS]
            if past_too or not (event.closed or event.cancelled)
        ]


class EventCommands(app_commands.Group):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="event",
            description=translatable("Manage events, which are contests played over several deals"),
        )
        self.dispatcher = dispatcher

    @app_commands.command(description=translatable("Set up an event, and announce it here"))
    @app_commands.describe(
        name=translatable("The name of the event"),
        deals=translatable("How many deals each player gets (default: 5)"),
        days=translatable("How many days the event lasts (default: 7)"),
        draw=translatable("Draw 1 or Draw 3 (default: Draw 1)"),
        difficulty=translatable("How hard the deals are (default: Medium)"),
        starts=translatable(
            "When it starts, such as friday 18:00, 3 Jan 6pm or in 2 hours (default: now)"
        ),
        repeat=translatable("Repeat the event every week or every month"),
        own_deals=translatable(
            "Give each player different cards. Nobody can preview them, but some get easier ones"
        ),
        role=translatable("Only members with this role may enter"),
        account_age=translatable("Only Discord accounts at least this many days old may enter"),
    )
    @app_commands.choices(
        draw=DRAWS,
        difficulty=GRADES,
        repeat=choices({"weekly": translatable("Weekly"), "monthly": translatable("Monthly")}),
    )
    async def create(
        self,
        interaction: discord.Interaction,
        name: Range[str, 1, LONGEST_NAME],
        deals: Range[int, 1, MOST_DEALS] = 5,
        days: Range[int, 1, MOST_DAYS] = 7,
        draw: int = 1,
        difficulty: str = "medium",
        starts: Range[str, 1, 100] = "",
        repeat: str | None = None,
        own_deals: bool = False,
        role: discord.Role | None = None,
        account_age: Range[int, 0, OLDEST_ACCOUNT] = 0,
    ) -> None:
        role_id = None if role is None or role.is_default() else role.id
        again = Repeat(repeat) if repeat else None
        terms = Terms(
            name, deals, days, draw, Difficulty(difficulty), again, own_deals, role_id, account_age
        )
        await self.dispatcher.command(interaction, admin.create, terms, starts)

    @app_commands.command(
        description=translatable(
            "Cancel an event, so that it ends with no winner. This can't be undone"
        )
    )
    @app_commands.describe(
        name=translatable("Which event"),
        let_finish=translatable("Let the current event finish, and only stop it from repeating"),
    )
    async def cancel(
        self, interaction: discord.Interaction, name: Range[str, 1, 100], let_finish: bool = False
    ) -> None:
        await self.dispatcher.command(interaction, admin.cancel, name, let_finish)

    @app_commands.command(description=translatable("Download an event's results as CSV"))
    @app_commands.describe(
        name=translatable("Which event (default: the one that ended most recently)")
    )
    async def results(
        self, interaction: discord.Interaction, name: Range[str, 1, 100] = ""
    ) -> None:
        await self.dispatcher.command(interaction, admin.results, name)

    @cancel.autocomplete("name")
    async def _current(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(offered_events(self.dispatcher.services, interaction, typed, False))

    @results.autocomplete("name")
    async def _any(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(offered_events(self.dispatcher.services, interaction, typed))
