"""Where things lie on the canvas, in pixels."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from engine.cards import Card, rank, suit
from engine.view import View

Box: TypeAlias = tuple[int, int, int, int]  # left, top, right, bottom

WIDTH, HEIGHT = 768, 648
CARD_WIDTH, CARD_HEIGHT, CORNER = 100, 134, 8
INDEX_HEIGHT = 32  # the strip of a card that holds its rank and suit
COLUMN_X = tuple(10 + 108 * n for n in range(7))
STOCK_X, WASTE_X, FOUNDATION_X = COLUMN_X[0], COLUMN_X[1], COLUMN_X[3:]
FAN_STEP = 49
TOP_Y, RAIL_Y, FELT_Y, COLUMN_Y = 10, 153, 179, 187

# Steps between face-down and between face-up cards, roomiest first.
_STEPS = (
    *((down, 36) for down in range(13, 8, -1)),
    *((8, up) for up in range(36, 32, -1)),
    (7, INDEX_HEIGHT),
    (6, INDEX_HEIGHT),
)


class Spot(NamedTuple):
    """A card in view, with whatever lies on it."""

    box: Box
    covered: bool


@lru_cache(maxsize=256)
def card_tops(down: int, up: int) -> tuple[int, ...]:
    """The top edge of each card in a column.

    A long column closes up, then lets its last card run off the canvas. No index is ever covered.
    """
    for down_step, up_step in _STEPS:
        first_up = COLUMN_Y + down * down_step
        if first_up + (up - 1) * up_step + CARD_HEIGHT <= HEIGHT - 6:
            break
    return (
        *range(COLUMN_Y, first_up, down_step),
        *range(first_up, first_up + up * up_step, up_step),
    )


def card_box(x: int, y: int) -> Box:
    return x, y, x + CARD_WIDTH, y + CARD_HEIGHT


def column_end(view: View, column: int) -> Box:
    """A column's last card, or its empty place."""
    tops = card_tops(view.hidden[column], len(view.face_up[column]))
    return card_box(COLUMN_X[column], tops[-1] if tops else COLUMN_Y)


def locate(view: View, card: Card) -> Spot | None:
    """Where a card lies, or None if it is not in view. A card that is home is its foundation."""
    if not 0 <= card < 52:
        return None
    if (at := view.fan.find(card)) >= 0:
        last = len(view.fan) - 1
        _, top, right, bottom = card_box(WASTE_X + last * FAN_STEP, TOP_Y)
        return Spot((WASTE_X + at * FAN_STEP, top, right, bottom), at < last)
    if rank(card) <= view.foundations[suit(card)]:
        return Spot(card_box(FOUNDATION_X[suit(card)], TOP_Y), False)
    for x, down, pile in zip(COLUMN_X, view.hidden, view.face_up, strict=True):
        if (at := pile.find(card)) >= 0:
            tops = card_tops(down, len(pile))
            box = (x, tops[down + at], x + CARD_WIDTH, tops[-1] + CARD_HEIGHT)
            return Spot(box, at < len(pile) - 1)
    return None
