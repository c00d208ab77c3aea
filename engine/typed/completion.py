"""The moves that would finish what is being typed."""

import re
from contextlib import suppress
from typing import NamedTuple

from engine.cards import code, label
from engine.choices import Offer, look_through, offer_of, offers, stock_offers
from engine.errors import MoveError
from engine.moves import DRAW, HOME
from engine.position import Position
from engine.spelling import simplify, spellings
from engine.typed.lists import read_moves
from engine.vocabulary import ENGLISH, Vocabulary

# The last comma, but not the one in a label's "(-100, pass 2 of 3)".
_BETWEEN = re.compile(r"[,;](?![^()]*\))")
_AS_LETTERS = str.maketrans("♣♦♥♠", "cdhs", " →>:-")


class Completion(NamedTuple):
    before: str  # the moves typed so far, ending in a comma and a space
    offer: Offer
    value: str  # those moves and this one, as `read_moves` takes them


def completions(
    typed: str, position: Position, vocabulary: Vocabulary = ENGLISH
) -> list[Completion]:
    """The taps that fit what is being typed, after any moves typed before it."""
    start, unseen = position, position.unseen()
    *done, begun = _BETWEEN.split(typed)
    before = "".join(f"{part.strip()}, " for part in done if part.strip())
    made, meant = [], []
    if before:
        try:
            made = read_moves(before, start, vocabulary=vocabulary)
        except MoveError:
            return []
        position = position.play_all(made)
    with suppress(MoveError):
        meant = read_moves(before + begun, start, vocabulary=vocabulary)[len(made) :]
    draw = offer_of(position, DRAW) if position.can_draw else None
    shown = filter(None, [*offers(position), *stock_offers(position), draw, look_through(position)])
    wanted = _squeezed(begun)
    return [
        Completion(before, offer, before + _notation(offer))
        for offer in shown
        # The earlier moves are not made yet, so whatever they would turn up stays unnamed.
        if unseen.isdisjoint((offer.move.card, offer.onto))
        and (
            [*offer.moves] == meant
            or any(_squeezed(form).startswith(wanted) for form in _forms(offer, vocabulary))
        )
    ]


def _notation(offer: Offer) -> str:
    if not offer.draws:
        return str(offer.move)
    return "look" if offer.move == DRAW else f"stock {offer.move}"


def _forms(offer: Offer, words: Vocabulary) -> list[str]:
    """The ways in which someone may have begun to type it."""
    card, to = offer.move
    if offer.move == DRAW:
        return spellings(words.look if offer.draws else words.draw)
    if to == HOME:
        places = spellings(words.home)
    else:
        onto = offer.onto
        places = [str(to + 1), *(spellings(words.empty) if onto is None else [label(onto)])]
    leads = ["", *spellings(words.stock)] if offer.draws else [""]
    names = (label(card), code(card))
    return [lead + name + place for lead in leads for name in names for place in places]


def _squeezed(text: str) -> str:
    return simplify(text).translate(_AS_LETTERS)
