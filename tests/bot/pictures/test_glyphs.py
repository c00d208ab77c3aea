"""The cut fonts have every letter of every word that a picture may hold, in every language."""

from datetime import date

import pytest
from babel.dates import get_day_names, get_month_names
from babel.numbers import format_compact_decimal

from bot.words.figures import day_name, month_name, percent
from bot.words.languages import FOLDERS, language_of
from bot.words.saying import number, speaking
from bot.words.template import extracted
from render.fonts import SLAB, face_for
from tests.bot.words.pseudo import forms, translations


def undrawn(text):
    return {char for char in set(text) if not char.isspace() and not face_for(char, SLAB)}


@pytest.mark.parametrize("folder", sorted(set(FOLDERS.values())))
def test_a_catalogue_can_be_drawn(folder):
    """All of it, since any screen may hand a picture its words. The English has emoji too."""
    english = "".join(form for message in extracted() for form in forms(message.id))
    text = "".join(form for m in translations(folder) if m.id for form in forms(m.string))
    assert undrawn(text) - undrawn(english) == set()


@pytest.mark.parametrize("code", FOLDERS)
def test_so_can_the_dates_and_numbers(code):
    language = language_of(code)
    locale = language.locale
    days = [date(2026, month, day) for month in range(1, 13) for day in range(1, 8)]
    with speaking(language):
        words = [*map(day_name, days), *map(month_name, days), percent(0.5), number(-12345.5)]
    words += get_month_names("abbreviated", "stand-alone", locale).values()
    words += get_day_names("narrow", "stand-alone", locale).values()
    words += [format_compact_decimal(10**power, locale=locale) for power in range(4, 9)]
    assert undrawn("".join(words)) == set()


def test_a_letter_that_no_font_has_is_noticed():
    assert undrawn("a 勝 승 𠮷") == {"𠮷"}
