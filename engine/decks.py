"""The 52 cards of a deck, as people and other programs write them."""

import re
from collections import Counter
from functools import cache

from engine.cards import BY_CODE, Card, card_of
from engine.errors import BadDeal
from engine.faults import DealFault, Name
from engine.phrases import Cards, Field, Quoted
from engine.spelling import MARKUP, card_names, simplify

_GAP = rf" ,;/.:–\-{re.escape(MARKUP)}"
_GAPS = re.compile(rf"[{_GAP}]*")
_WORD = re.compile(r"[^ ,;]+")
_DIGITS = re.compile(r"[0-9]{60,}")  # far more than a mistyped deal number
# In digits, the columns are dealt row by row. This is each of our places' turn in that order.
_TURNS = [
    *(7 * row - row * (row - 1) // 2 + n - row for n in range(7) for row in range(n + 1)),
    *range(28, 52),
]


def read_cards(text: str) -> bytes:
    codes = text.split()
    if all(code in BY_CODE for code in codes):  # as stored, so this is the path to keep quick
        return _whole([BY_CODE[code] for code in codes])
    simple = simplify(text)
    if digits := deck_digits(simple):
        return _from_digits(digits)
    return _whole(_cards(simple))


def deck_digits(simple: str) -> str:
    """The digits alone, if the text is meant as a deck of Klondike-Solver or MinimalKlondike."""
    joined = _GAPS.sub("", simple)
    return joined if _DIGITS.fullmatch(joined) else ""


def starts_with_cards(simple: str) -> bool:
    card = _card_pattern()
    first = card.match(simple)
    return first is not None and card.match(simple, first.end()) is not None


@cache
def _card_pattern() -> re.Pattern[str]:
    names = card_names()
    # One stray letter after a card spoils that card, and is not the start of the next.
    stray = rf"[^{_GAP}](?![^{_GAP}])"
    return re.compile(rf"({names.rank_first}|{names.suit_first})(?!{stray})[{_GAP}]*")


def _cards(simple: str) -> list[Card]:
    pattern, names = _card_pattern(), card_names()
    cards: list[Card] = []
    at = len(_GAPS.findall(simple)[0])
    while at < len(simple):
        found = pattern.match(simple, at)
        card = names.card(found[1]) if found else None
        if found is None or card is None:
            word = _WORD.findall(simple, at)[0]
            raise BadDeal(DealFault.NOT_A_CARD.of(n=len(cards) + 1, typed=Quoted(word)))
        cards.append(card)
        at = found.end()
    return cards


def _from_digits(digits: str) -> bytes:
    if len(digits) != 156:
        raise BadDeal(DealFault.DIGITS_LENGTH.of(n=len(digits)))
    cards = []
    for n, written in enumerate(re.findall("...", digits), 1):
        rank, suit = divmod(int(written), 10)
        if not (1 <= rank <= 13 and 1 <= suit <= 4):
            raise BadDeal(DealFault.DIGITS_CARD.of(n=n, typed=Quoted(written)))
        cards.append(card_of(rank, suit - 1))
    return _whole([cards[turn] for turn in _TURNS])


def _whole(cards: list[Card]) -> bytes:
    if len(cards) == len(set(cards)) == 52:
        return bytes(cards)
    n, counts = len(cards), Counter(cards)
    doubled = [card for card, count in counts.items() if count > 1]
    missing = [card for card in range(52) if card not in counts]
    if not doubled:
        raise BadDeal(DealFault.MISSING.of(n=n, missing=_some(missing)))
    if not missing:
        raise BadDeal(DealFault.DOUBLED.of(n=n, doubled=_some(doubled)))
    raise BadDeal(
        DealFault.DOUBLED_AND_MISSING.of(n=n, doubled=_some(doubled), missing=_some(missing))
    )


def _some(cards: list[Card]) -> Field:
    shown = Cards(tuple(cards[:6]), " ")
    return Name.AND_MORE.of(cards=shown, n=len(cards) - 6) if len(cards) > 6 else shown
