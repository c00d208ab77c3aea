"""How a game went, in strokes too broad to give a card away."""

from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from bot.play.games.summary import Summary
from engine.game import Game
from engine.position import Position

STRETCHES = 10


class Stretch(Enum):
    """The first of these that happened in a tenth of the game."""

    RECYCLED = auto()
    TURNED_UP = auto()
    WENT_HOME = auto()
    SEARCHED = auto()


class Shared(NamedTuple):
    """A daily's result for everyone to see."""

    game: Summary
    streak: int
    par: int | None
    turned_up: int  # of the 21 face-down cards
    course: tuple[Stretch, ...]


def course_of(game: Game) -> tuple[Stretch, ...]:
    """Empty for a game so short that a stretch would be one or two moves."""
    if game.moves < 3 * STRETCHES:
        return ()
    positions = list(game.positions())
    ends = [positions[game.moves * n // STRETCHES] for n in range(STRETCHES + 1)]
    return tuple(_stretch(before, after) for before, after in pairwise(ends))


def _stretch(before: Position, after: Position) -> Stretch:
    if after.recycles > before.recycles:
        return Stretch.RECYCLED
    if after.hidden != before.hidden:
        return Stretch.TURNED_UP
    return Stretch.WENT_HOME if after.home > before.home else Stretch.SEARCHED
