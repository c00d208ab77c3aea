"""How people write cards, for decks and typed moves alike."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from engine import vocabulary
from engine.cards import SUIT_SYMBOLS, Card, card_of, label, rank, suit

_SHORTCODE = re.compile(r":(club|diamond|heart|spade)(?:s|_suit)?:")
_SYMBOL_OF = dict(zip(("club", "diamond", "heart", "spade"), SUIT_SYMBOLS, strict=True))
_SYMBOLS = str.maketrans(
    {"♧": "♣", "♢": "♦", "♡": "♥", "❤": "♥", "♤": "♠"}
    # Unicode's playing cards run from spades to clubs, with a knight after each Jack.
    | {
        chr(0x1F0D0 - 16 * suit(card) + rank(card) + (rank(card) > 11)): f" {label(card).lower()} "
        for card in range(52)
    }
    # What phones and editors slip in unseen: emoji selectors, zero widths, a byte order mark.
    | dict.fromkeys("\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
MARKUP = "`*_|\"'“”‘’«»„[]{}()"
"""What chat, quotation marks and a program's lists put round pasted text."""


def simplify(text: str) -> str:
    """Lower case, single spaces, and one symbol for each suit."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS)
    return " ".join(_SHORTCODE.sub(lambda found: _SYMBOL_OF[found[1]], text).split())


def spellings(entry: str) -> list[str]:
    """The words of a vocabulary's entry, simplified."""
    return [word for word in map(simplify, entry.split("|")) if word]


def any_of(*entries: str) -> str:
    """A pattern for any word of these entries, the longest first."""
    words = sorted(spellings("|".join(entries)), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, words)) or '(?!)'})"


def numbered(entries: Iterable[str], start: int = 0) -> dict[str, int]:
    return {word: n for n, entry in enumerate(entries, start) for word in spellings(entry)}


class CardNames:
    """Patterns for cards in simplified text."""

    def __init__(self) -> None:
        self.ranks = numbered(vocabulary.RANKS, 1)
        self._suits = numbered(vocabulary.SUITS) | numbered(SUIT_SYMBOLS)
        self.rank, suits, of = any_of(*self.ranks), any_of(*self._suits), any_of(vocabulary.OF)
        self.rank_first = rf"{self.rank} ?(?:{of} )?{suits}"
        self.suit_first = rf"{suits} ?{self.rank}"
        self._parts = re.compile(rf"({self.rank}) ?(?:{of} )?({suits})|({suits}) ?({self.rank})")

    def card(self, simple: str) -> Card | None:
        """The card that the text names, if it names one."""
        found = self._parts.fullmatch(simple)
        if found is None:
            return None
        return card_of(self.ranks[found[1] or found[4]], self._suits[found[2] or found[3]])


@cache
def card_names() -> CardNames:
    return CardNames()
