"""The languages that there are catalogues for. The English is in the source."""

import gettext
from dataclasses import dataclass
from pathlib import Path

from babel import Locale

CATALOGUES = Path(__file__).parent / "catalogues"


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    locale: Locale  # for numbers, dates and lists
    catalogue: gettext.NullTranslations


ENGLISH = Language(Locale("en"), gettext.NullTranslations())
