"""Where each card in sight may lie, for a screen that must answer before the rules can."""

from typing import NamedTuple

from engine.cards import ACE, KING, Card, card_of, foundation, rank, stacks_on, suit
from engine.view import View


class Placing(NamedTuple):
    """It is a legal move whenever `card` can be picked up and `on` is uncovered.

    A card goes home only with nothing on it.
    """

    card: Card
    on: Card | None  # None is an empty column or foundation
    home: bool


def _all_for(card: Card) -> list[Placing]:
    below = None if rank(card) == ACE else card_of(rank(card) - 1, suit(card))
    parents = [None] if rank(card) == KING else [on for on in range(52) if stacks_on(card, on)]
    return [Placing(card, below, True), *(Placing(card, on, False) for on in parents)]


_BY_CARD = tuple(_all_for(card) for card in range(52))


def seen_cards(view: View) -> bytes:
    """In order, so that it is the same until another is seen."""
    home = map(bytes, map(foundation, range(4), view.foundations))
    return bytes(sorted(b"".join([*view.face_up, view.waste_cards, view.seen_stock, *home])))


def placings(seen: bytes) -> list[Placing]:
    """Every move among the cards that have been seen: those open now, and those that may open."""
    bases = {None, *seen}
    return [placing for card in seen for placing in _BY_CARD[card] if placing.on in bases]
