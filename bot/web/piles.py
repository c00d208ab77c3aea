"""The engine's cards and moves, in the page's terms: thirteen numbered piles."""

from functools import cache, lru_cache
from itertools import starmap

from bot.web.limits import MOST_SOCKETS
from bot.web.messages import Arrow, Placing
from engine.cards import Card, foundation, suit
from engine.moves import DRAW, HOME, Move
from engine.placings import placings, seen_cards
from engine.view import View

STOCK, WASTE, FIRST_FOUNDATION, FIRST_COLUMN, PILES = 0, 1, 2, 6, 13


def piles_of(view: View) -> list[list[Card | None]]:
    """List each pile's cards, with its top card last and None for one that has not been seen."""
    stock: list[Card | None] = [*reversed(view.seen_stock)] or [None] * view.stock
    return [
        stock,
        [*view.waste_cards],
        *([*foundation(home, height)] for home, height in enumerate(view.foundations)),
        *([*[None] * down, *up] for down, up in zip(view.hidden, view.face_up, strict=True)),
    ]


def placings_of(view: View) -> list[Placing]:
    return _placings_among(seen_cards(view))


@lru_cache(maxsize=MOST_SOCKETS)  # most moves show no new card
def _placings_among(seen: bytes) -> list[Placing]:
    return [*starmap(_placing, placings(seen))]


@cache  # so that all those lists share the 152 that there are
def _placing(card: Card, on: Card | None, home: bool) -> Placing:
    return card, on, FIRST_FOUNDATION + suit(card) if home else None


def pile_of(move: Move) -> int:
    """Find the pile on which a move ends."""
    if move == DRAW:
        return STOCK
    return FIRST_FOUNDATION + suit(move.card) if move.to == HOME else FIRST_COLUMN + move.to


def move_to(card: Card, pile: int) -> Move:
    return Move(card, HOME if pile < FIRST_COLUMN else pile - FIRST_COLUMN)


def arrow_for(move: Move) -> Arrow:
    return Arrow(None if move == DRAW else move.card, pile_of(move))
