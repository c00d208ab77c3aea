"""Decks, and the ways to get one. Numbers and codes give the same cards in every release."""

import hashlib
import math
import random
import re
from collections import Counter
from typing import TypeAlias

from engine.cards import code, label
from engine.errors import BadDeal, excerpt
from engine.spelling import read_card, simplify

Deck: TypeAlias = bytes
"""52 cards: the columns from left to right, each bottom card first, then the stock."""

MAX_DEAL_NUMBER = 10**18 - 1
MAX_DEAL_TEXT = 1000

_ORDERS = math.factorial(52)
# Crockford's base 32: no letter that could be taken for a digit.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "- ")
_PREFIX = "K1-"
_CODE_LENGTH = 49
_CHECK_BITS = 19


def shuffled_deck(rng: random.Random | None = None) -> Deck:
    """A fair shuffle, from the system's randomness unless `rng` is given."""
    return _deck_at((rng or random.SystemRandom()).randrange(_ORDERS))


def numbered_deck(number: int) -> Deck:
    """The deck of a deal number. It rests on SHA-512 alone, so no Python version changes it."""
    if not 0 <= number <= MAX_DEAL_NUMBER:
        raise BadDeal("A deal number is a whole number of at most 18 digits, with no minus sign.")
    digest = hashlib.sha512(f"klondike deal {number}".encode()).digest()
    return _deck_at(int.from_bytes(digest) % _ORDERS)


def deal_code(deck: Deck) -> str:
    """A code that holds the whole deck and a check against typing slips."""
    left, index = list(range(52)), 0
    for card in deck:
        index = index * len(left) + left.index(card)
        left.remove(card)
    value = index << _CHECK_BITS | _check(index)
    return _PREFIX + "".join(_ALPHABET[value >> 5 * n & 31] for n in reversed(range(_CODE_LENGTH)))


def deck_text(deck: Deck) -> str:
    return " ".join(map(code, deck))


def read_deck(text: str) -> Deck:
    """Read 52 cards. Raises BadDeal, naming any that is unreadable, doubled or missing."""
    cards: list[int] = []
    for word in re.findall(r"[^ ,;]+", _simplified(text)):
        card = read_card(word)
        if card is None:
            raise BadDeal(
                f"Card {len(cards) + 1} of the deck, {excerpt(word)}, is not a card. "
                "Write cards like AS, 7H or TD, with spaces between."
            )
        cards.append(card)
    counts = Counter(cards)
    faults = [
        f"{fault}: {_some(found)}"
        for fault, found in (
            ("doubled", [card for card, count in counts.items() if count > 1]),
            ("missing", [card for card in range(52) if card not in counts]),
        )
        if found
    ]
    if faults:
        raise BadDeal(
            f"A deck holds each of the 52 cards once. This one has {len(cards)}; "
            f"{'; '.join(faults)}."
        )
    return bytes(cards)


def read_deal(text: str) -> Deck:
    """Read a deal number, a deal code or 52 cards. Raises BadDeal."""
    simple = _simplified(text).strip("`'\" ")
    if re.fullmatch(r"#? ?-?([0-9]+|[0-9]{1,3}([, _][0-9]{3})+)", simple):
        return numbered_deck(int(re.sub(r"[^0-9-]", "", simple)))
    if simple.startswith("k1"):
        return _read_code(simple[2:].upper().translate(_LOOK_ALIKES))
    if not re.search(r"[ ,;]", simple):
        raise BadDeal(
            f"{excerpt(text)} is not a deal. Give a number, a deal code ({_PREFIX}…) or 52 cards."
        )
    return read_deck(simple)


def _simplified(text: str) -> str:
    if len(text) > MAX_DEAL_TEXT:
        raise BadDeal(f"A deal takes at most {MAX_DEAL_TEXT:,} characters.")
    return simplify(text)


def _read_code(digits: str) -> Deck:
    if len(digits) != _CODE_LENGTH:
        raise BadDeal(
            f"A deal code has {_CODE_LENGTH} characters after {_PREFIX}, "
            f"and this one has {len(digits)}. Copy it whole."
        )
    value = 0
    for digit in digits:
        if digit not in _ALPHABET:
            raise BadDeal(f"A deal code never holds {excerpt(digit)}. Copy it again.")
        value = value * 32 + _ALPHABET.index(digit)
    index, check = divmod(value, 1 << _CHECK_BITS)
    if index >= _ORDERS or check != _check(index):
        raise BadDeal("That deal code has a wrong character in it. Copy it again.")
    return _deck_at(index)


def _deck_at(index: int) -> Deck:
    """The deck at this place among all 52! orders."""
    picks = []
    for size in range(1, 53):
        index, pick = divmod(index, size)
        picks.append(pick)
    left = list(range(52))
    return bytes(left.pop(pick) for pick in reversed(picks))


def _check(index: int) -> int:
    return int.from_bytes(hashlib.sha256(index.to_bytes(29)).digest()) % (1 << _CHECK_BITS)


def _some(cards: list[int]) -> str:
    more = f" and {len(cards) - 6} more" if len(cards) > 6 else ""
    return " ".join(map(label, cards[:6])) + more
