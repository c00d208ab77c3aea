"""Decks, and the ways to get one. Numbers and codes give the same cards in every release."""

import hashlib
import math
import random
import re
from typing import TypeAlias

from engine import vocabulary
from engine.cards import code
from engine.decks import deck_digits, read_cards, starts_with_cards
from engine.errors import BadDeal
from engine.faults import DealFault
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.phrases import Quoted
from engine.spelling import MARKUP, any_of, simplify

Deck: TypeAlias = bytes
"""52 cards: the columns from left to right, each bottom card first, then the stock."""

MAX_DEAL_NUMBER = 10**18 - 1
MAX_DEAL_TEXT = 1000

_ORDERS = math.factorial(52)
# Crockford's base 32: no letter that could be taken for a digit.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "-–‐ ")
_AROUND = f"{MARKUP} "
_PREFIX = "K1-"
_CODE_LENGTH = 49
_CHECK_BITS = 19
_NOT_ENGLISH = (DealFault.UNREADABLE, DealFault.NOT_A_CARD)


def shuffled_deck(rng: random.Random | None = None) -> Deck:
    """A fair shuffle, from the system's randomness unless `rng` is given."""
    return _deck_at((rng or random.SystemRandom()).randrange(_ORDERS))


def numbered_deck(number: int) -> Deck:
    """The deck of a deal number. It rests on SHA-512 alone, so no Python version changes it."""
    if not 0 <= number <= MAX_DEAL_NUMBER:
        raise BadDeal(DealFault.NUMBER.of())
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
    _check_length(text)
    return read_cards(text)


def read_deal(text: str, phrasebook: Phrasebook = NO_PHRASES) -> Deck:
    """Read a deal number, a deal code or 52 cards. Raises BadDeal."""
    _check_length(text)
    try:
        return _read_deal(text, text)
    except BadDeal as error:
        if error.phrase is None or error.phrase.code not in _NOT_ENGLISH:
            raise
    return _read_deal(phrasebook.english(text, "moves"), text)


def _read_deal(text: str, typed: str) -> Deck:
    title = rf"\A(?:-# )?{any_of(vocabulary.DEAL)}\b ?[:=]?"
    simple = re.sub(title, "", simplify(text).strip(_AROUND)).lstrip(_AROUND).rstrip(f"{_AROUND}.")
    if re.fullmatch(r"#? ?-?([0-9]+|[0-9]{1,3}([, _][0-9]{3})+)", simple):
        number = int(re.sub(r"[^0-9-]", "", simple))
        if number <= MAX_DEAL_NUMBER or not deck_digits(simple):
            return numbered_deck(number)
    if simple.startswith("k1"):
        return _read_code(simple[2:].upper().translate(_LOOK_ALIKES))
    if re.search(r"[ ,;]", simple) or deck_digits(simple) or starts_with_cards(simple):
        return read_cards(simple)
    raise BadDeal(DealFault.UNREADABLE.of(typed=Quoted(typed), prefix=_PREFIX))


def _check_length(text: str) -> None:
    if len(text) > MAX_DEAL_TEXT:
        raise BadDeal(DealFault.TOO_LONG.of(limit=MAX_DEAL_TEXT))


def _read_code(digits: str) -> Deck:
    if len(digits) != _CODE_LENGTH:
        raise BadDeal(DealFault.CODE_LENGTH.of(length=_CODE_LENGTH, prefix=_PREFIX, n=len(digits)))
    value = 0
    for digit in digits:
        if digit not in _ALPHABET:
            raise BadDeal(DealFault.CODE_LETTER.of(typed=Quoted(digit)))
        value = value * 32 + _ALPHABET.index(digit)
    index, check = divmod(value, 1 << _CHECK_BITS)
    if index >= _ORDERS or check != _check(index):
        raise BadDeal(DealFault.CODE_CHECK.of())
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
