"""Which language a page speaks, and the words that it keeps for itself."""

from functools import cache

from bot.words import table as words
from bot.words.felt import back_names, felt_words, needs
from bot.words.languages import NAMES, Language, language_of
from bot.words.piles import card_name
from bot.words.saying import reader


def browsers_language(accepted: str) -> Language:
    """From an Accept-Language header, which browsers write in order of preference."""
    for entry in accepted.lower().split(","):
        tag = entry.partition(";")[0].strip()
        exact = [code for code in NAMES if code.lower() == tag]
        related = [code for code in NAMES if code.partition("-")[0] == tag.partition("-")[0]]
        if related:
            return language_of((exact or related)[0])
    return language_of("")


def language_tag() -> str:
    return _tag(reader().language)


@cache
def _tag(language: Language) -> str:
    return str(language.locale).replace("_", "-")


def wording() -> dict[str, object]:
    return {
        "language": language_tag(),
        "words": words.page_words() | words.script_words() | felt_words(),
        "needs": [needs(card) for card in range(52)],
        "backs": back_names(),
        "cards": [card_name(card) for card in range(52)],
        "piles": words.pile_names(),
        "faceDown": [words.face_down(count) for count in range(7)],
        "cardCounts": [words.card_count(count) for count in range(53)],
    }
