"""A made-up language, in which whatever came from the catalogue has no ASCII letter."""

import gettext
import re
from string import ascii_letters

from babel import Locale

from bot.words.languages import Language
from bot.words.template import extracted

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")


def pseudo(message):
    parts = re.split(r"(\{\w+\})", message)
    return "".join(part if n % 2 else part.translate(_ACCENTED) for n, part in enumerate(parts))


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
