"""The /solitaire commands. Their names and options are promised to users."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.pages import actions as do
from bot.pages.help import TOPICS
from bot.play.games.verbs import Verb
from bot.play.ranking.choices import Day, When
from bot.play.together.races import DEFAULT_MINUTES, MAX_MINUTES
from bot.ui.core.choices import DRAWS, GRADES, LANGUAGES, choices
from bot.ui.dispatcher import Dispatcher
from bot.ui.events.commands import offered_events
from bot.ui.games import playing
from bot.ui.games.completion import legal_moves, quickly
from bot.ui.together import coop, race
from bot.words.accounts import THEME_NAMES
from bot.words.games import PASS_NAMES, SCORING_NAMES
from bot.words.ranking import BOARD_CHOICES, PERIOD_NAMES
from bot.words.saying import translatable
from engine.deals import MAX_DEAL_TEXT
from engine.rules import Difficulty, Scoring
from engine.typed import MAX_TYPED

_DIFFICULTY = GRADES + choices(
    {"random": translatable("Random shuffle (may be impossible to win)")}
)
_DRAW_HELP = translatable("How many cards to draw at a time (default: your setting)")
_DIFFICULTY_HELP = translatable("How hard the deal is (default: any difficulty)")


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

    @app_commands.command(description=translatable("Continue your game, or start one"))
    async def play(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, do.Play())

    @app_commands.command(description=translatable("Deal a new game"))
    @app_commands.describe(
        draw=_DRAW_HELP,
        scoring=translatable("How the game is scored. Only Standard games are ranked"),
        passes=translatable("How often you may go through the stock"),
        difficulty=_DIFFICULTY_HELP,
        deal=translatable(
            "Play a specific deal, unranked: its number, its code or a list of 52 cards"
        ),
    )
    @app_commands.choices(
        draw=DRAWS,
        scoring=choices(SCORING_NAMES),
        passes=choices(PASS_NAMES),
        difficulty=_DIFFICULTY,
    )
    async def new(
        self,
        interaction: discord.Interaction,
        draw: int | None = None,
        scoring: str | None = None,
        passes: int | None = None,
        difficulty: str | None = None,
        deal: Range[str, 1, MAX_DEAL_TEXT] = "",
    ) -> None:
        scored = Scoring(scoring) if scoring else None
        grade = Difficulty(difficulty) if difficulty else None
        await self.dispatcher.act(interaction, do.ChooseGame(draw, scored, passes, grade, deal))

    @app_commands.command(description=translatable("Type one move or several"))
    @app_commands.describe(
        moves=translatable(
            "One move, or several with commas between. For example: 7h 8s, as home, w 3, draw"
        )
    )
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

    @app_commands.command(
        description=translatable("Get advice from a coach who can't see the hidden cards")
    )
    async def coach(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.COACH)

    @app_commands.command(description=translatable("Give up your game"))
    async def resign(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.command(interaction, playing.command, Verb.RESIGN)

    @app_commands.command(description=translatable("Play today's daily, or practise a past one"))
    @app_commands.describe(
        draw=_DRAW_HELP, date=translatable("A past day: 2026-12-24, 24 Dec or yesterday")
    )
    @app_commands.choices(draw=DRAWS)
    async def daily(
        self,
        interaction: discord.Interaction,
        draw: int | None = None,
        date: Range[str, 1, 100] = "",
    ) -> None:
        await self.dispatcher.act(interaction, do.ChooseDaily(draw, date))

    @app_commands.command(description=translatable("Find the best move in today's three puzzles"))
    async def puzzle(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, do.Puzzles())

    @app_commands.command(description=translatable("Play in an event, and see its standings"))
    @app_commands.describe(name=translatable("Which event (default: the current one)"))
    async def event(self, interaction: discord.Interaction, name: Range[str, 1, 100] = "") -> None:
        await self.dispatcher.act(interaction, do.FindEvent(name))

    @event.autocomplete("name")
    async def _events(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await quickly(offered_events(self.dispatcher.services, interaction, typed))

    @app_commands.command(description=translatable("See this server's leaderboards"))
    @app_commands.describe(
        board=translatable("Which leaderboard to show (default: today's daily)"),
        period=translatable("The period to add up results for, such as this week or all time"),
        draw=_DRAW_HELP,
    )
    @app_commands.choices(board=choices(BOARD_CHOICES), period=choices(PERIOD_NAMES), draw=DRAWS)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        board: str | None = None,
        period: str | None = None,
        draw: int | None = None,
    ) -> None:
        wanted = do.ChooseLeaderboard(board or Day.TODAY, When(period) if period else None, draw)
        await self.dispatcher.act(interaction, wanted)

    @app_commands.command(description=translatable("See a player's stats"))
    @app_commands.describe(player=translatable("Whose stats to show (default: yours)"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self.dispatcher.act(interaction, do.ShowStats(player.id if player else None))

    @app_commands.command(description=translatable("Race others on the same deal"))
    @app_commands.describe(
        draw=_DRAW_HELP,
        difficulty=_DIFFICULTY_HELP,
        minutes=translatable("The time limit in minutes (default: 15)"),
        chat_only=translatable("Allow moves only in chat, not at the table (the browser version)"),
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
        turns=translatable(
            "Make players join and take turns (default: anyone can move at any time)"
        ),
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

    @app_commands.command(
        description=translatable("Review your last game and see where you could have played better")
    )
    async def review(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, do.Review())

    @app_commands.command(
        description=translatable("Play in your browser, where you can drag the cards")
    )
    async def table(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, do.TableLink())

    @app_commands.command(description=translatable("Watch your last game as an animation"))
    async def replay(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, do.Replay())

    @app_commands.command(description=translatable("See or change your preferences"))
    @app_commands.describe(
        theme=translatable("How the cards look"),
        draw=translatable("How many cards you draw at a time in new games"),
        auto_play=translatable("Move cards to the foundations automatically when it is safe"),
        text_only=translatable("Show the board as text instead of a picture, for screen readers"),
        tray=translatable("Show the stock cards that you have seen"),
        language=translatable("The language that I speak to you"),
        private_boards=translatable("Show your boards, replays and stats to you alone"),
        named_in_posts=translatable("Let the daily post show your name"),
    )
    @app_commands.choices(theme=choices(THEME_NAMES), draw=DRAWS, language=LANGUAGES)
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
        named_in_posts: bool | None = None,
    ) -> None:
        wanted = do.ChangeSettings(
            theme, draw, auto_play, text_only, tray, language, private_boards, named_in_posts
        )
        await self.dispatcher.act(interaction, wanted)

    @app_commands.command(description=translatable("Learn to play in a two-minute guided game"))
    async def learn(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, do.Learn())

    @app_commands.command(
        description=translatable("Learn how to play: rules, buttons, scoring and tips")
    )
    @app_commands.describe(topic=translatable("Which help page to show (default: the rules)"))
    @app_commands.choices(topic=choices(TOPICS))
    async def help(self, interaction: discord.Interaction, topic: str = "rules") -> None:
        await self.dispatcher.act(interaction, do.Help(topic))

    @app_commands.command(
        description=translatable("See what is stored about you; export it or erase it")
    )
    async def privacy(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.act(interaction, do.Privacy())
