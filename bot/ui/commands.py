"""The /solitaire commands. Their names and options are promised to users."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.play.accounts.players import Preferences
from bot.play.games.verbs import Verb
from bot.play.together.races import DEFAULT_MINUTES, MAX_MINUTES
from bot.ui.accounts import settings as preferences
from bot.ui.core.choices import DRAWS, GRADES, choices
from bot.ui.core.ids import Route, action
from bot.ui.core.language import LANGUAGE_CHOICES, chosen_language
from bot.ui.dailies import daily
from bot.ui.dispatcher import Dispatcher
from bot.ui.events import standings as events
from bot.ui.events.commands import offered_events
from bot.ui.games import playing
from bot.ui.games.completion import legal_moves, quickly
from bot.ui.games.help import TOPICS
from bot.ui.ranking import leaderboard
from bot.ui.ranking import stats as record
from bot.ui.together import coop, race
from bot.words.accounts import THEME_NAMES
from bot.words.games import SCORING_NAMES
from bot.words.ranking import BOARD_NAMES
from bot.words.saying import translatable
from engine.deals import MAX_DEAL_TEXT
from engine.typed import MAX_TYPED

_DIFFICULTY = GRADES + choices(
    {"random": translatable("Random: a plain shuffle, maybe unwinnable")}
)
_DRAW_HELP = translatable("How many cards each draw turns; your setting if left out")
_DIFFICULTY_HELP = translatable("Left out, you get any deal that can be won")


class Solitaire(app_commands.Group):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="solitaire",
            description=translatable("Play Klondike solitaire"),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.dispatcher = dispatcher

    @app_commands.command(description=translatable("Show your game, or deal one"))
    async def play(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.PLAY))

    @app_commands.command(description=translatable("Deal a new game"))
    @app_commands.describe(
        draw=_DRAW_HELP,
        scoring=translatable("Only standard games are ranked"),
        passes=translatable("How often you may go through the stock"),
        difficulty=_DIFFICULTY_HELP,
        deal=translatable("A deal number, a deal code or 52 cards (unranked)"),
    )
    @app_commands.choices(
        draw=DRAWS,
        scoring=choices(SCORING_NAMES),
        passes=choices(
            {0: translatable("Unlimited"), 1: translatable("1 pass"), 3: translatable("3 passes")}
        ),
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

    @app_commands.command(description=translatable("Type one move or several"))
    @app_commands.describe(moves=translatable("Such as: 7h 8s, as home, w 3, 2 5, draw"))
    async def move(self, interaction: discord.Interaction, moves: Range[str, 1, MAX_TYPED]) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.TYPE, moves)

    @move.autocomplete("moves")
    async def _moves(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(legal_moves(self.dispatcher.services, interaction.user.id, typed))

    @app_commands.command(description=translatable("Take back your last move"))
    async def undo(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.UNDO)

    @app_commands.command(description=translatable("Show a move that keeps your game winnable"))
    async def hint(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.HINT)

    @app_commands.command(description=translatable("Ask a coach that sees only what you have seen"))
    async def coach(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.COACH)

    @app_commands.command(description=translatable("Give up your game"))
    async def resign(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.RESIGN)

    @app_commands.command(
        description=translatable("Play today's challenge, or practise a past one")
    )
    @app_commands.describe(
        draw=_DRAW_HELP, date=translatable("A past day: 2026-12-24, 24 Dec or yesterday")
    )
    @app_commands.choices(draw=DRAWS)
    async def daily(
        self,
        interaction: discord.Interaction,
        draw: int | None = None,
        date: Range[str, 1, 100] | None = None,
    ) -> None:
        await self.dispatcher.command(interaction, daily.command, draw, date)

    @app_commands.command(description=translatable("Play in an event, and see its standings"))
    @app_commands.describe(name=translatable("Which event; the current one if left out"))
    async def event(self, interaction: discord.Interaction, name: Range[str, 1, 100] = "") -> None:
        await self.dispatcher.command(interaction, events.command, name)

    @event.autocomplete("name")
    async def _events(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(offered_events(self.dispatcher.services, interaction, typed))

    @app_commands.command(description=translatable("See this server's standings"))
    @app_commands.describe(
        board=translatable("Today's daily, if left out"),
        period=translatable("For dailies, free games and races"),
        draw=_DRAW_HELP,
    )
    @app_commands.choices(
        board=choices(
            {
                "today": translatable("Today's daily"),
                "yesterday": translatable("Yesterday's daily"),
                **BOARD_NAMES,
            }
        ),
        period=choices(
            {
                "week": translatable("This week"),
                "last_week": translatable("Last week"),
                "month": translatable("This month"),
                "all": translatable("All time"),
            }
        ),
        draw=DRAWS,
    )
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        board: str | None = None,
        period: str | None = None,
        draw: int | None = None,
    ) -> None:
        await self.dispatcher.command(interaction, leaderboard.command, board, period, draw)

    @app_commands.command(description=translatable("See a player's record"))
    @app_commands.describe(player=translatable("You, if left out"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self.dispatcher.command(interaction, record.stats, player and player.id)

    @app_commands.command(description=translatable("Race others on the same deal"))
    @app_commands.describe(
        draw=_DRAW_HELP,
        difficulty=_DIFFICULTY_HELP,
        minutes=translatable("The time limit; 15 if left out"),
        chat_only=translatable("Keep the race to chat: no moves from the table in the browser"),
    )
    @app_commands.choices(draw=DRAWS, difficulty=GRADES)
    async def race(
        self,
        interaction: discord.Interaction,
        draw: int | None = None,
        difficulty: str | None = None,
        minutes: Range[int, 1, MAX_MINUTES] = DEFAULT_MINUTES,
        chat_only: bool = False,
    ) -> None:
        await self.dispatcher.command(
            interaction, race.command, draw, difficulty, minutes, chat_only
        )

    @app_commands.command(description=translatable("Play one board together in this channel"))
    @app_commands.describe(
        draw=_DRAW_HELP,
        difficulty=_DIFFICULTY_HELP,
        turns=translatable("Those who join take turns; otherwise anyone may move"),
    )
    @app_commands.choices(draw=DRAWS, difficulty=_DIFFICULTY)
    async def coop(
        self,
        interaction: discord.Interaction,
        draw: int | None = None,
        difficulty: str | None = None,
        turns: bool = False,
    ) -> None:
        await self.dispatcher.command(interaction, coop.command, draw, difficulty, turns)

    @app_commands.command(description=translatable("Go through the decisions of your last game"))
    async def review(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.REVIEW, 0))

    @app_commands.command(
        description=translatable("Play in your browser, where you can drag the cards")
    )
    async def table(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.TABLE, False))

    @app_commands.command(description=translatable("Watch your last game as an animation"))
    async def replay(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.REPLAY, 0))

    @app_commands.command(description=translatable("See or change your preferences"))
    @app_commands.describe(
        theme=translatable("How the cards look"),
        draw=translatable("The draw for your new games"),
        auto_play=translatable("Send cards home when that can't cost the win"),
        text_only=translatable("The board as text, for screen readers"),
        tray=translatable("Show the stock cards that you have seen"),
        language=translatable("The language that I speak to you"),
        private_boards=translatable("Show your boards, replays and stats to you alone"),
    )
    @app_commands.choices(theme=choices(THEME_NAMES), draw=DRAWS, language=LANGUAGE_CHOICES)
    async def settings(
        self,
        interaction: discord.Interaction,
        theme: str | None = None,
        draw: int | None = None,
        auto_play: bool | None = None,
        text_only: bool | None = None,
        tray: bool | None = None,
        language: str | None = None,
        private_boards: bool | None = None,
    ) -> None:
        wanted = Preferences(
            theme, draw, auto_play, text_only, tray, chosen_language(language), private_boards
        )
        await self.dispatcher.command(interaction, preferences.settings, wanted)

    @app_commands.command(
        description=translatable("Learn the rules, the scoring, tips and the words")
    )
    @app_commands.describe(topic=translatable("The rules, if left out"))
    @app_commands.choices(topic=choices(TOPICS))
    async def help(self, interaction: discord.Interaction, topic: str = "rules") -> None:
        await self.dispatcher.act(interaction, action(Route.HELP, topic))

    @app_commands.command(
        description=translatable("See what is stored about you; export it or erase it")
    )
    async def privacy(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, action(Route.PRIVACY, ""))
