"""The lesson's deck, and the move that each of its steps asks for."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.automatic import next_playable
from engine.cards import BY_CODE
from engine.choices import Offer, offer_of
from engine.deals import read_deck
from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.rules import Rules

# The stock's only playable cards are its first and its last. That last one, A♦, lets auto-play
# turn up every column, which earns enough points for the recycle to take its full cost.
_DECK = read_deck(
    "AS 7D 2S 5D 2C 5H JC 2H KS 6S JS AC AH 2D 4C 7S 6C 6H 3S 3H 4D 6D 5S 4H 5C 4S 3D 3C "
    "QH 7C 7H 8C 8D 8H 8S 9C 9D 9H 9S TC TD TH TS JD JH QC QD QS KC KD KH AD"
)
START = Game.start(_DECK, Rules(draw=1))


class Topic(Enum):
    """What a step teaches."""

    GOAL = auto()
    FOUNDATION = auto()
    COLUMNS = auto()
    TURNING_UP = auto()
    RUN = auto()
    KING = auto()
    STOCK = auto()
    WASTE = auto()
    DRAWING_AGAIN = auto()
    DRAWING_ON = auto()
    AUTO_PLAY = auto()
    RECYCLE = auto()
    FINISH = auto()


def _move(card: str, to: int) -> Move:
    return Move(BY_CODE[card], to)


# The moves to choose from, with columns counted from 0. The rules allow exactly one of each step's.
_CHOICES = {
    Topic.GOAL: [_move("AS", HOME)],
    Topic.FOUNDATION: [_move("3C", HOME), _move("2S", HOME), _move("4D", HOME)],
    Topic.COLUMNS: [_move("5H", 3)],
    Topic.TURNING_UP: [_move("4D", 3), _move("3C", 3), _move("4C", 3)],
    Topic.RUN: [_move("6S", 1)],
    Topic.KING: [_move("KS", 0), _move("4D", 0), _move("3C", 0)],
    Topic.STOCK: [DRAW],
    Topic.WASTE: [_move("QH", HOME), _move("QH", 0), _move("QH", 5)],
    Topic.DRAWING_AGAIN: [DRAW],
    Topic.DRAWING_ON: [DRAW],
    Topic.AUTO_PLAY: [_move("AD", HOME)],
    Topic.RECYCLE: [DRAW],
}


class Step(NamedTuple):
    """One tap of the lesson. It names only cards that are in view by then."""

    topic: Topic
    wanted: Offer | None = None  # None for Finish
    choices: tuple[Offer, ...] = ()
    moves: tuple[Move, ...] = ()  # what the wanted tap plays

    @property
    def auto_play(self) -> bool:
        return self.topic is Topic.AUTO_PLAY


def _steps() -> Iterator[Step]:
    game = START
    for topic, offered in _CHOICES.items():
        position = game.position
        choices = tuple(offer_of(position, move) for move in offered)
        (wanted,) = (offer for offer in choices if offer.move in position.legal_moves())
        moves = next_playable(position) if topic is Topic.DRAWING_ON else wanted.moves
        yield (step := Step(topic, wanted, choices, tuple(moves)))
        game = game.tap(step.moves, step.auto_play)
    yield Step(Topic.FINISH)


STEPS = tuple(_steps())
"""A lesson in which n taps have been made is at `STEPS[n]`."""
