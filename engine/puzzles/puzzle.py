"""A puzzle: one position, a few taps to choose from, and the one that wins most often."""

import json
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.choices import Offer, offer_of
from engine.coach.reasons import Reason, reason_for
from engine.coach.slips import Slip, slip_of
from engine.deals import Deck, deck_text, read_deck
from engine.game import Game
from engine.moves import Move, parse_move
from engine.position import Position
from engine.rules import Rules


class Level(StrEnum):
    """How many simple rules find the answer. These names are stored."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


class Idea(StrEnum):
    """What a puzzle teaches. These names are stored."""

    RIGHT_KING = auto()  # An empty column takes only one King, so choose which.
    RIGHT_CARD = auto()  # When two cards want the same place, think about which needs it more.
    EMPTY_COLUMN = auto()  # Empty a column when a King is waiting for it.
    HOLD_BACK = auto()  # Keep a card out of home while another card may need to lie on it.
    MAKE_PLACE = auto()  # Play the card that gives another card somewhere to go.
    GO_HOME = auto()  # Sending a card home can free the next one.
    TURN_UP = auto()  # Turn up a face-down card while you can.
    BRING_IN_REACH = auto()  # In Draw 3, playing a stock card brings other cards within reach.
    KEEP_IN_REACH = auto()  # In Draw 3, playing the wrong stock card puts another out of reach.


class Puzzle(NamedTuple):
    """Its rules are standard scoring with unlimited passes. The whole stock has been seen.

    It holds the hidden cards and the answer, so a screen is never given one.
    """

    deck: Deck
    draw: int
    moves: tuple[Move, ...]  # from the deal to the position, with no auto-play
    choices: tuple[Offer, ...]  # three or four, or from two if it is made of a mistake
    answer: int  # an index into `choices`
    chances: tuple[float, ...]  # of winning after each choice, from 0 to 1
    level: Level
    idea: Idea

    @property
    def position(self) -> Position:
        return _replayed(self.deck, self.draw, self.moves)

    def game(self) -> Game:
        """Build the game that stands at the position. Its moves so far are a single tap."""
        return Game.load(self.deck, Rules(self.draw), ",".join(map(str, self.moves)) + ";")

    def reason(self) -> Reason:
        """Say what the answer is for."""
        return reason_for(self.position, self.choices[self.answer])

    def slip(self, choice: int) -> Slip | None:
        """Find the plainest thing that a wrong choice gives up, if there is one."""
        if choice == self.answer:
            return None
        return slip_of(self.position, self.choices[choice], self.choices[self.answer])

    def fields(self) -> dict[str, object]:
        """Give the puzzle as `klondike puzzles` prints it."""
        return {
            "deck": deck_text(self.deck),
            "draw": self.draw,
            "moves": [str(move) for move in self.moves],
            "choices": [[str(move) for move in tap.moves] for tap in self.choices],
            "answer": self.answer,
        }

    def text(self) -> str:
        """Write the stored form, which `from_text` reads."""
        rest = {"chances": self.chances, "level": self.level, "idea": self.idea}
        return json.dumps(self.fields() | rest, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> "Puzzle":
        """Read the stored form, and replay its moves to check them."""
        stored = json.loads(text)
        deck, moves = read_deck(stored["deck"]), tuple(map(parse_move, stored["moves"]))
        position = _replayed(deck, stored["draw"], moves)
        return cls(
            deck,
            stored["draw"],
            moves,
            tuple(
                offer_of(position, parse_move(tap[-1]), len(tap) - 1) for tap in stored["choices"]
            ),
            stored["answer"],
            tuple(stored["chances"]),
            Level(stored["level"]),
            Idea(stored["idea"]),
        )


@lru_cache(maxsize=64)  # everyone answers the same three, and an answer needs it four times
def _replayed(deck: Deck, draw: int, moves: tuple[Move, ...]) -> Position:
    return Position.deal(deck, Rules(draw)).play_all(moves)
