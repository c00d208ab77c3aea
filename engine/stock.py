"""Which cards drawing brings to the top of the waste, and after how many presses."""

from itertools import count

from engine.cards import Card
from engine.position import Position


def presses_to_end(position: Position) -> int:
    """The draws that empty the stock."""
    return -(-len(position.stock) // position.rules.draw)


def presses_to(position: Position) -> dict[Card, int]:
    """The fewest presses for each card within reach, soonest first. It names unseen cards too.

    A third pass would show the same cards as the second, so one recycle is all it takes.
    """
    draw, stock, waste = position.rules.draw, position.stock, position.waste
    tops = _tops(stock, draw)
    found = dict.fromkeys(waste[-1:], 0)
    found.update(zip(tops, count(1)))
    if position.recycles_left != 0:
        for presses, card in enumerate(_tops(waste + stock, draw), len(tops) + 2):
            if card not in found:
                found[card] = presses
    return found


def _tops(stock: bytes, draw: int) -> bytes:
    """The card that each press leaves on top."""
    return stock[draw - 1 :: draw] + (stock[-1:] if len(stock) % draw else b"")


def has_unseen_stock(position: Position) -> bool:
    return bool(position.stock) and not position.recycles
