"""How people write cards, for decks and typed moves alike."""

import re
import unicodedata

from engine.cards import RANKS, SUITS, Card, card_of

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANK_BY_WORD = (
    {word: n for n, word in enumerate(_RANK_WORDS.split(), 1)}
    | {letter: n for n, letter in enumerate(RANKS.lower(), 1)}
    | {"10": 10}
)
RANK = "|".join(sorted(RANK_BY_WORD, key=len, reverse=True))
_SUIT = r"clubs?|diamonds?|hearts?|spades?|[cdhs]"
CARD = rf"(?:{RANK}) ?(?:of )?(?:{_SUIT})"

_CARD_PARTS = re.compile(rf"({RANK}) ?(?:of )?({_SUIT})")
_SHORTCODE = re.compile(r":(club|diamond|heart|spade)(?:s|_suit)?:")
_SYMBOLS = str.maketrans(
    dict.fromkeys("♣♧", "c")
    | dict.fromkeys("♦♢", "d")
    | dict.fromkeys("♥♡❤", "h")
    | dict.fromkeys("♠♤", "s")
    # What phones and editors slip in unseen: emoji selectors, zero widths, a byte order mark.
    | dict.fromkeys("\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)


def simplify(text: str) -> str:
    """Lower case, single spaces, and suit letters in place of symbols."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS)
    return " ".join(_SHORTCODE.sub(lambda found: found[1][0], text).split())


def read_card(simple: str) -> Card | None:
    """The card that simplified text names, if it names one."""
    found = _CARD_PARTS.fullmatch(simple)
    if found is None:
        return None
    return card_of(RANK_BY_WORD[found[1]], SUITS.index(found[2][0].upper()))
