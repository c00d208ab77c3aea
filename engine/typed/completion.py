"""The moves that would finish what is being typed."""

import re
from contextlib import suppress
from typing import NamedTuple

from engine import vocabulary
from engine.cards import RANK_LABELS, code, label
from engine.choices import Offer, look_through, offer_of, offers, stock_offers
from engine.errors import MoveError
from engine.moves import DRAW, HOME
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.position import Position
from engine.spelling import card_names, simplify, spellings
from engine.typed.lists import read_moves

# The last comma, but not the one in a label's "(-100, pass 2 of 3)".
_BETWEEN = re.compile(r"[,;，；、](?![^()（）]*[)）])")
_JOINING = re.compile(r"\b(?:to|on|from|column)\b")
_SUIT_FIRST = re.compile(r"(\w+ ?[♣♦♥♠])|([♣♦♥♠]) (\w+)")
_AS_LETTERS = str.maketrans("♣♦♥♠", "cdhs", " →>:-")


class Completion(NamedTuple):
    before: str  # the moves typed so far, ending in a comma and a space
    offer: Offer
    value: str  # those moves and this one, as `read_moves` takes them


def completions(
    typed: str, position: Position, phrasebook: Phrasebook = NO_PHRASES
) -> list[Completion]:
    """The taps that fit what is being typed, after any moves typed before it."""
    start, unseen = position, position.unseen()
    *done, begun = _BETWEEN.split(typed)
    before = "".join(f"{part.strip()}, " for part in done if part.strip())
    made, meant = [], []
    if before:
        try:
            made = read_moves(before, start, phrasebook=phrasebook)
        except MoveError:
            return []
        position = position.play_all(made)
    with suppress(MoveError):
        meant = read_moves(before + begun, start, phrasebook=phrasebook)[len(made) :]
    draw = offer_of(position, DRAW) if position.can_draw else None
    shown = filter(None, [*offers(position), *stock_offers(position), draw, look_through(position)])
    wanted = (_squeezed(begun), *_beginnings(begun, phrasebook))
    return [
        Completion(before, offer, before + _notation(offer))
        for offer in shown
        # The earlier moves are not made yet, so whatever they would turn up stays unnamed.
        if unseen.isdisjoint((offer.move.card, offer.onto))
        and (
            [*offer.moves] == meant
            or any(_squeezed(form).startswith(wanted) for form in _forms(offer))
        )
    ]


def _beginnings(begun: str, phrasebook: Phrasebook) -> set[str]:
    """What text in another language may be the start of, written as `_forms` are."""
    texts = {simplify(begun), *phrasebook.continuations(begun)}
    # A suit that comes first says nothing until it has a rank.
    suits = [text for text in texts if _ends_in_a_suit(text, phrasebook)]
    texts |= {f"{text} {rank.lower()}" for text in suits for rank in RANK_LABELS}
    found, ranks = set(), card_names().ranks
    for text in texts:
        if (english := phrasebook.english(text, "moves")) != text:
            words = _JOINING.sub(",", english).split()
            short = " ".join(
                RANK_LABELS[ranks[word] - 1] if word in ranks else word for word in words
            )
            short = _SUIT_FIRST.sub(lambda card: card[1] or card[3] + card[2], short)
            found.add(_squeezed(short.replace(",", "")))
    return found - {""}


def _ends_in_a_suit(text: str, phrasebook: Phrasebook) -> bool:
    return phrasebook.english(f"{text} k", "moves").endswith(("♣ k", "♦ k", "♥ k", "♠ k"))


def _notation(offer: Offer) -> str:
    if not offer.draws:
        return str(offer.move)
    return "look" if offer.move == DRAW else f"stock {offer.move}"


def _forms(offer: Offer) -> list[str]:
    """The ways in which someone may have begun to type it."""
    card, to = offer.move
    if offer.move == DRAW:
        return spellings(vocabulary.LOOK if offer.draws else vocabulary.DRAW)
    if to == HOME:
        places = spellings(vocabulary.HOME)
    else:
        onto = offer.onto
        places = [str(to + 1), *(spellings(vocabulary.EMPTY) if onto is None else [label(onto)])]
    leads = ["", *spellings(vocabulary.STOCK)] if offer.draws else [""]
    names = (label(card), code(card))
    return [lead + name + place for lead in leads for name in names for place in places]


def _squeezed(text: str) -> str:
    return simplify(text).translate(_AS_LETTERS)
