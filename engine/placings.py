"""Where each card in sight may lie, for a screen that must answer before the rules can."""

from typing import NamedTuple

from engine.cards import ACE, KING, Card, card_of, rank, stacks_on, suit
from engine.view import View

_PARENTS = tuple(tuple(on for on in range(52) if stacks_on(card, on)) for card in range(52))


class Placing(NamedTuple):
    """It is a legal move whenever `card` can be picked up and `on` is uncovered.

    A card goes home only with nothing on it.
    """

    card: Card
    on: Card | None  # None is an empty column or foundation
    home: bool


def placings(view: View) -> list[Placing]:
    """Every move among the cards that have been seen: those open now, and those that may open."""
    seen = {*b"".join(view.face_up), *view.waste_cards, *view.seen_stock}
    for home, height in enumerate(view.foundations):
        seen.update(card_of(each, home) for each in range(ACE, height + 1))
    found = []
    for card in sorted(seen):
        if rank(card) == ACE:
            found.append(Placing(card, None, True))
        elif (below := card_of(rank(card) - 1, suit(card))) in seen:
            found.append(Placing(card, below, True))
        if rank(card) == KING:
            found.append(Placing(card, None, False))
        found += [Placing(card, on, False) for on in _PARENTS[card] if on in seen]
    return found
