"""Which cards drawing brings to the top of the waste, and after how many presses."""

from engine.cards import Card
from engine.position import Position


def presses_to_end(position: Position) -> int:
    """The draws that empty the stock."""
    return -(-len(position.stock) // position.rules.draw)


def presses_to(position: Position) -> dict[Card, int]:
    """The fewest presses for each card within reach, soonest first. It names unseen cards too.

    A third pass would show the same cards as the second, so one recycle is all it takes.
    """
    draw, cards = position.rules.draw, position.waste + position.stock
    found = dict.fromkeys(position.waste[-1:], 0)
    presses = 0
    for start in (
        (len(position.waste),) if position.recycles_left == 0 else (len(position.waste), 0)
    ):
        for drawn in range(start + draw, len(cards) + draw, draw):
            presses += 1
            found.setdefault(cards[min(drawn, len(cards)) - 1], presses)
        presses += 1  # the recycle
    return found


def has_unseen_stock(position: Position) -> bool:
    return bool(position.stock) and not position.recycles
