"""Everything that a player can ask for, by a command, a button or a form.

A screen reads an action's fields from text by their annotations (`reading.py`). An action proves
nothing: its handler checks again whether this player may do it.
"""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Annotated, TypeAlias, dataclass_transform

from bot.facts.ranking import Leaderboard, Period
from bot.play.games.verbs import Verb
from bot.play.ranking.choices import Day, When
from bot.words.accounts import LANGUAGE_NAMES, THEME_NAMES
from bot.words.ranking import BOARD_CHOICES
from engine.rules import Difficulty, Scoring

Draw: TypeAlias = Annotated[int, (1, 3)]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Action(_Frozen):
    """The base of all actions. Each subclass becomes a frozen dataclass."""

    # Set on the Yes of a question: the id of the game that may be replaced, or else 1.
    consent: int = field(default=0, kw_only=True)


class TapBoard(Action):
    game_id: int
    version: int
    verb: Verb
    detail: str = ""


class Play(Action):
    """Show the player's game, or deal one."""


class ShowCoop(Action):
    """Show the co-op game that is open in the player's channel."""


class Resume(Action):
    game_id: int


class Menu(Action):
    game_id: int


class WaysOut(Action):
    """List what can be done about a game that is stuck."""

    game_id: int


class ShowResult(Action):
    game_id: int


class NewGameForm(Action):
    """Show the options for a new game."""


class ChooseGame(Action):
    """Deal a game from options as a player gives them."""

    draw: Draw | None = None
    scoring: Scoring | None = None
    passes: int | None = None
    difficulty: Difficulty | None = None
    deal: str = ""


class NewGame(Action):
    draw: Draw
    passes: int | None
    scoring: Scoring
    difficulty: Difficulty | None
    deal: str = ""  # a number or a code, which fit in a button


class KeepGame(Action):
    """Answer No to replacing a game."""

    game_id: int = 0


class TryDeal(Action):
    game_id: int


class Challenge(Action):
    game_id: int


class PlayOn(Action):
    game_id: int
    moves: int


class Review(Action):
    game_id: int = 0  # 0 is the player's last finished game


class ReviewStep(Action):
    game_id: int
    step: int


class Replay(Action):
    game_id: int = 0  # as for Review


class DailyForm(Action):
    """Show the options for a daily."""


class ChooseDaily(Action):
    """Play today's daily, or that of a date as a player types it."""

    draw: Draw | None = None
    date: str = ""


class TodaysDaily(Action):
    draw: Draw


class Daily(Action):
    draw: Draw
    day: date
    again: bool = False  # practise it, though the ranked attempt is over


class Share(Action):
    """Post a daily's result. Its `consent` is the id of an earlier post that has been deleted."""

    game_id: int


class Puzzles(Action):
    """Show the player's next daily puzzle, or how they did in today's three."""


class NextPuzzle(Action):
    after_own: bool = False  # the last one came from the player's own game


class AnswerPuzzle(Action):
    puzzle: int
    choice: int


class ShowPuzzleAnswer(Action):
    puzzle: int


class PlayPuzzle(Action):
    puzzle: int


class SharePuzzles(Action):
    """Post a day's three squares. Its `consent` is as for Share."""

    set_id: int


Sharing: TypeAlias = Share | SharePuzzles


class ChooseLeaderboard(Action):
    """Show a leaderboard from options as a player gives them."""

    board: Annotated[str, tuple(BOARD_CHOICES)] = Day.TODAY
    period: When | None = None
    draw: Draw | None = None


class ShowLeaderboard(Action):
    board: Leaderboard
    period: Period
    draw: Draw
    day: date | None = None  # None is today
    page: int = 1
    asker: int = 0  # who may turn this copy's pages


class ChooseWatched(Action):
    """List the players on a daily's leaderboard, to choose whose game to watch."""

    draw: Draw
    day: date
    page: int = 1
    turned: bool = False  # it replaces another page of the same list


class Watch(Action):
    draw: Draw
    day: date
    player_id: int


class ShowStats(Action):
    player_id: int | None = None


class ShowProgress(Action):
    player_id: int | None = None  # None is whoever asks
    month: date | None = None  # None is this one, opened beside what the button was on


class OpenRace(Action):
    draw: Draw
    difficulty: Difficulty
    minutes: int


class OpenChatRace(OpenRace):
    """Open a race that takes no moves from the table."""


class Lobby(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    BOARD = "board"
    STANDINGS = "standings"


class InRace(Action):
    race_id: int
    what: Lobby


class OpenCoop(Action):
    draw: Draw
    difficulty: Difficulty | None
    turns: bool


class FindEvent(Action):
    name: str = ""


class ShowEvent(Action):
    event_id: int
    page: int = 0  # 0 is the first, opened beside what the button was on


class PlayEvent(Action):
    event_id: int


class HallOfFame(Action):
    page: int = 0  # as for ShowEvent


class Learn(Action):
    """Start the lesson, or go on with it."""


class SkipLesson(Action):
    """End the lesson, and show the player's own game."""


class EasyGame(Action):
    """Go on from the lesson to an easy game."""


class Help(Action):
    topic: str = ""  # with none, help opens beside what the button was on


class ShowSettings(Action):
    """Show the player's settings."""


class ChangeSettings(Action):
    """Change the settings that are given, and leave the others."""

    theme: Annotated[str, tuple(THEME_NAMES)] | None = None
    draw: Draw | None = None
    auto_play: bool | None = None
    text_only: bool | None = None
    tray: bool | None = None
    language: Annotated[str, tuple(LANGUAGE_NAMES)] | None = None
    private_boards: bool | None = None
    named_in_posts: bool | None = None


class ChangeSetting(Action):
    name: str
    value: str


class Privacy(Action):
    what: str = ""  # export, erase or sign out; anything else shows the page


class TableLink(Action):
    coop: bool = False  # the table opens on the channel's co-op game


class SignOut(Action):
    """Sign this browser out of the table."""
