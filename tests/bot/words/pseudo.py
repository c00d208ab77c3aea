"""A made-up language, in which whatever came from the catalogue has no ASCII letter.

Each message is as long as its longest translation, so what fits in it fits in every language.
"""

import gettext
import re
from collections import Counter
from functools import cache
from string import ascii_letters

from babel import Locale
from babel.messages.pofile import read_po

from bot.words.languages import CATALOGUES, FOLDERS, Language
from bot.words.template import extracted

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")


def length(text):
    """As Discord counts it."""
    return len(text.encode("utf-16-le")) // 2


def translations(folder):
    with (CATALOGUES / folder / "messages.po").open("rb") as file:
        return read_po(file)


def forms(message_or_forms):
    return (message_or_forms,) if isinstance(message_or_forms, str) else tuple(message_or_forms)


@cache
def _longest():
    longest = Counter()
    for folder in set(FOLDERS.values()):
        for message in translations(folder):
            for english in forms(message.id):
                longest[english] = max(longest[english], *map(length, forms(message.string)))
    return longest


def pseudo(message):
    parts = re.split(r"(\{\w+\})", message)
    accented = "".join(part if n % 2 else part.translate(_ACCENTED) for n, part in enumerate(parts))
    return accented + "ŵ" * (_longest()[message] - length(message))


class _Catalogue(gettext.NullTranslations):
    """A message that extraction missed stays English, as it would in any real language."""

    def __init__(self):
        super().__init__()
        self.known = {(m.context, m.id[0] if m.pluralizable else m.id) for m in extracted()}

    def pgettext(self, context, message):
        translated = (context, message) in self.known and context != "date pattern"
        return pseudo(message) if translated else message

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, singular, plural, n):
        form = singular if n == 1 else plural
        return pseudo(form) if (None, singular) in self.known else form


def pseudo_language():
    # Greek, so that Babel's own names of days and months have no ASCII letter either.
    return Language(Locale("el"), _Catalogue())
