import random

from engine import Position, Rules, numbered_deck
from engine.moves import DRAW, HOME, Move
from engine.placings import placings, seen_cards
from engine.view import view_of


def open_now(position, found):
    """The moves that the placings allow, read as a screen reads them."""
    moves = set()
    for card, on, home in found:
        source = position.source(card)
        if source is None:
            continue
        if home:
            alone = source >= HOME or position.columns[source][-1] == card
            height = position.foundations[card % 4]
            if alone and (not height if on is None else height == on // 4 + 1):
                moves.add(Move(card, HOME))
            continue
        for to, pile in enumerate(position.columns):
            if (pile[-1] if pile else None) == on:
                moves.add(Move(card, to))
    return moves


def test_placings_are_the_legal_moves_until_another_card_is_seen():
    rng = random.Random(5)
    for number in range(12):
        position = Position.deal(numbered_deck(number), Rules(draw=1 + 2 * (number % 2)))
        unseen = None
        for _ in range(250):
            if position.unseen() != unseen:
                unseen, found = position.unseen(), placings(seen_cards(view_of(position)))
                assert not unseen & {card for placing in found for card in placing[:2]}
            legal = position.legal_moves()
            assert open_now(position, found) == set(legal) - {DRAW}
            position = position.play(rng.choice(legal))
