"""The words that a language's players type for moves, decks and dates."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel import Locale

from bot.words.languages import CATALOGUES, ENGLISH, Language
from bot.words.markup import PLAIN
from bot.words.saying import reader, say, say_as, speaking
from engine.cards import BY_CODE
from engine.faults import Name
from engine.phrasebook import NO_PHRASES, Entry, Phrasebook

FILE_NAME = "typed.toml"
_CODES = (*BY_CODE, "10C", "10D", "10H", "10S")
_NUMBER_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def phrasebook() -> Phrasebook:
    """The reader's, for a screen to hand in with what they typed."""
    return _phrasebook(reader().language)


@cache
def _phrasebook(language: Language) -> Phrasebook:
    if language.folder is None:
        return NO_PHRASES
    own = list(_read(language.folder / FILE_NAME))
    numbers = [
        Entry("n", str(_NUMBER_NAMES.index(english) + 2), ways)
        for table, english, ways in own
        if table == "rank" and english in _NUMBER_NAMES
    ]
    codes = [Entry("code", name.lower(), name) for name in _CODES]
    shared = _read(CATALOGUES / FILE_NAME)
    return Phrasebook(
        [*_labels(language), *own, *numbers, *codes, *_calendar(language.locale), *shared]
    )


def _read(path: Path) -> Iterator[Entry]:
    for table, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
        yield from (Entry(table, english, ways) for english, ways in entries.items())


def _labels(language: Language) -> list[Entry]:
    """Whatever the catalogue calls a button can be typed, also after it has been corrected."""
    with speaking(language, PLAIN):
        labels = {
            "draw": say_as("button: take from the stock", "Draw"),
            "recycle": say("Recycle"),
            "look": say("Look through"),
            "undo": say("Undo"),
            "redo": say("Redo"),
            "hint": say("Hint"),
            "next": say("Next playable"),
            "finish": say("Finish"),
        }
        piles = {
            "home": say(Name.TO_HOME.value, card=""),
            "empty": say(Name.TO_EMPTY.value, card=""),
            "stock": say("Stock: {move}", move=""),
        }
    return [
        *(Entry("moves", english, label) for english, label in labels.items()),
        *(
            Entry("pile", english, label.strip("→:： \u00a0\u202f"))
            for english, label in piles.items()
        ),
    ]


def _calendar(locale: Locale) -> Iterator[Entry]:
    for table, names, english in (
        ("month", locale.months, ENGLISH.locale.months),
        ("weekday", locale.days, ENGLISH.locale.days),
    ):
        for n, name in english["format"]["wide"].items():
            for context in ("format", "stand-alone"):
                for width in ("wide", "abbreviated"):
                    yield Entry(table, name.lower(), names[context][width][n].rstrip("."))
