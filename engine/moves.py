"""A move, and its one short text form."""

from typing import NamedTuple

from engine.cards import Card, code
from engine.errors import UnreadableMove
from engine.faults import GameFault
from engine.phrases import Quoted

HOME = 7


class Move(NamedTuple):
    """`card`, with whatever lies on it, goes to column `to` (0 to 6) or HOME."""

    card: Card
    to: int

    def __str__(self) -> str:
        if self.card < 0:
            return "d"
        return f"{code(self.card)} {'f' if self.to == HOME else self.to + 1}"


DRAW = Move(-1, -1)
"""Press the stock: draw, or turn the waste over."""

_BY_TEXT = {
    str(move): move for move in (DRAW, *(Move(c, to) for c in range(52) for to in range(HOME + 1)))
}


def parse_move(text: str) -> Move:
    """Read exactly what `str(move)` writes: `d`, `7H 3` or `AS f`."""
    try:
        return _BY_TEXT[text]
    except KeyError:
        raise UnreadableMove(GameFault.NOT_NOTATION.of(typed=Quoted(text))) from None
