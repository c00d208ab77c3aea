"""The /solitaire commands. Their names and options are promised to users."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.play.games.verbs import Verb
from bot.play.together.races import DEFAULT_MINUTES, MAX_MINUTES
from bot.ui.accounts import settings as preferences
from bot.ui.core.ids import Route, action
from bot.ui.dispatcher import Dispatcher
from bot.ui.games import playing
from bot.ui.games.completion import legal_moves, quickly
from bot.ui.games.help import PAGES
from bot.ui.ranking import leaderboard
from bot.ui.ranking import stats as record
from engine.deals import MAX_DEAL_TEXT
from engine.rules import Difficulty
from engine.typed import MAX_TYPED


def _choices(names: Mapping[Any, str]) -> list[Choice[Any]]:
    return [Choice(name=name, value=value) for value, name in names.items()]


_DRAW = _choices({1: "Draw 1", 3: "Draw 3"})
_GRADES = _choices({"easy": "Easy", "medium": "Medium", "hard": "Hard"})
_DIFFICULTY = [*_GRADES, Choice(name="Random: a plain shuffle, maybe unwinnable", value="random")]
_DRAW_HELP = "How many cards each draw turns"


class Solitaire(app_commands.Group):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="solitaire",
            description="Play Klondike solitaire",
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.dispatcher = dispatcher

    @app_commands.command(description="Show your game, or deal one")
    async def play(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.PLAY))

    @app_commands.command(description="Deal a new game")
    @app_commands.describe(
        draw=_DRAW_HELP,
        scoring="Only standard games are ranked",
        passes="How often you may go through the stock",
        difficulty="Left out, you get any deal that can be won",
        deal="A deal number, a deal code or 52 cards (unranked)",
    )
    @app_commands.choices(
        draw=_DRAW,
        scoring=_choices(
            {mode: mode.title() for mode in ("standard", "timed", "vegas", "relaxed")}
        ),
        passes=_choices({0: "Unlimited", 1: "1 pass", 3: "3 passes"}),
        difficulty=_DIFFICULTY,
    )
    async def new(
        self,
        interaction: discord.Interaction,
        draw: int | None = None,
        scoring: str | None = None,
        passes: int | None = None,
        difficulty: str | None = None,
        deal: Range[str, 1, MAX_DEAL_TEXT] | None = None,
    ) -> None:
        options = (draw, scoring, passes, difficulty, deal)
        await self.dispatcher.command(interaction, playing.new_command, *options)

    @app_commands.command(description="Type one move or several")
    @app_commands.describe(moves="Such as: 7h 8s, as home, w 3, 2 5, draw")
    async def move(self, interaction: discord.Interaction, moves: Range[str, 1, MAX_TYPED]) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.TYPE, moves)

    @move.autocomplete("moves")
    async def _moves(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(legal_moves(self.dispatcher.services, interaction.user.id, typed))

    @app_commands.command(description="Take back your last move")
    async def undo(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.UNDO)

    @app_commands.command(description="Show a move that keeps your game winnable")
    async def hint(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.HINT)

    @app_commands.command(description="Give up your game")
    async def resign(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.RESIGN)

    @app_commands.command(description="Play today's challenge, or practise a past one")
    @app_commands.describe(draw=_DRAW_HELP, date="A past day: 2026-12-24, 24 Dec or yesterday")
    @app_commands.choices(draw=_DRAW)
    async def daily(
        self,
        interaction: discord.Interaction,
        draw: int = 1,
        date: Range[str, 1, 100] | None = None,
    ) -> None:
        await self.dispatcher.command(interaction, playing.daily_command, draw, date)

    @app_commands.command(description="See this server's standings")
    @app_commands.describe(
        board="Today's daily, if left out",
        period="For dailies, free games and races",
        draw=_DRAW_HELP,
    )
    @app_commands.choices(
        board=_choices(
            {
                "today": "Today's daily",
                "yesterday": "Yesterday's daily",
                "dailies": "Dailies",
                "free": "Free games",
                "streaks": "Streaks",
                "races": "Race wins",
            }
        ),
        period=_choices(
            {
                "week": "This week",
                "last_week": "Last week",
                "month": "This month",
                "all": "All time",
            }
        ),
        draw=_DRAW,
    )
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        board: str | None = None,
        period: str | None = None,
        draw: int | None = None,
    ) -> None:
        await self.dispatcher.command(interaction, leaderboard.command, board, period, draw)

    @app_commands.command(description="See a player's record")
    @app_commands.describe(player="You, if left out")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self.dispatcher.command(interaction, record.stats, player and player.id)

    @app_commands.command(description="Race others on the same deal")
    @app_commands.describe(
        draw=_DRAW_HELP,
        difficulty="Left out, you get any deal that can be won",
        minutes=f"The time limit; {DEFAULT_MINUTES} if left out",
    )
    @app_commands.choices(draw=_DRAW, difficulty=_GRADES)
    async def race(
        self,
        interaction: discord.Interaction,
        draw: int = 1,
        difficulty: str | None = None,
        minutes: Range[int, 1, MAX_MINUTES] = DEFAULT_MINUTES,
    ) -> None:
        grade = Difficulty(difficulty or Difficulty.WINNABLE)
        await self.dispatcher.act(interaction, action(Route.RACE, draw, grade, minutes))

    @app_commands.command(description="Play one board together in this channel")
    @app_commands.describe(
        draw=_DRAW_HELP,
        difficulty="Left out, you get any deal that can be won",
        turns="Those who join take turns; otherwise anyone may move",
    )
    @app_commands.choices(draw=_DRAW, difficulty=_DIFFICULTY)
    async def coop(
        self,
        interaction: discord.Interaction,
        draw: int = 1,
        difficulty: str | None = None,
        turns: bool = False,
    ) -> None:
        grade = Difficulty(difficulty) if difficulty else None
        await self.dispatcher.act(interaction, action(Route.COOP, draw, grade, turns))

    @app_commands.command(description="Find the move that lost your last game")
    async def review(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.REVIEW, 0))

    @app_commands.command(description="Watch your last game as an animation")
    async def replay(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.REPLAY, 0))

    @app_commands.command(description="See or change your preferences")
    @app_commands.describe(
        theme="How the cards look",
        draw="The draw for your new games",
        auto_play="Send cards home when that can't cost the win",
        text_only="The board as text, for screen readers",
    )
    @app_commands.choices(theme=_choices(preferences.THEME_NAMES), draw=_DRAW)
    async def settings(
        self,
        interaction: discord.Interaction,
        theme: str | None = None,
        draw: int | None = None,
        auto_play: bool | None = None,
        text_only: bool | None = None,
    ) -> None:
        given = {"theme": theme, "draw": draw, "auto_play": auto_play, "text_only": text_only}
        changes = {name: value for name, value in given.items() if value is not None}
        await self.dispatcher.command(interaction, preferences.settings, changes)

    @app_commands.command(description="Learn the rules, the scoring, tips and the words")
    @app_commands.describe(topic="The rules, if left out")
    @app_commands.choices(topic=_choices({name: name.title() for name in PAGES}))
    async def help(self, interaction: discord.Interaction, topic: str = "rules") -> None:
        await self.dispatcher.act(interaction, action(Route.HELP, topic))

    @app_commands.command(description="See what is stored about you; export it or erase it")
    async def privacy(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.PRIVACY, ""))
