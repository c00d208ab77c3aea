"""The languages that there are catalogues for. The English is in the source."""

import gettext
import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CATALOGUES = Path(__file__).parent / "catalogues"

# Discord's name for each locale that is not read in English, and its catalogue's folder.
FOLDERS = {
    "de": "de",
    "es-ES": "es",
    "es-419": "es",
    "fr": "fr",
    "ja": "ja",
    "ko": "ko",
    "pt-BR": "pt_BR",
    "ru": "ru",
    "zh-CN": "zh_CN",
}
# What a player or an admin chooses from. Each is named in itself, for whoever reads no other.
NAMES = {
    "en-US": "English",
    "de": "Deutsch",
    "es-ES": "Español",
    "es-419": "Español (Latinoamérica)",
    "fr": "Français",
    "pt-BR": "Português do Brasil",
    "ru": "Русский",
    "ja": "日本語",
    "ko": "한국어",
    "zh-CN": "简体中文",
}


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    locale: Locale  # for numbers, dates and lists
    catalogue: gettext.NullTranslations
    folder: Path | None = None


ENGLISH = Language(Locale("en"), gettext.NullTranslations())


def language_of(code: str) -> Language:
    """For one of Discord's locales. Any that has no catalogue gets English."""
    return _language(code) if code in FOLDERS else ENGLISH


@cache
def _language(code: str) -> Language:
    folder = CATALOGUES / FOLDERS[code]
    return Language(Locale.parse(code, sep="-"), _catalogue(folder), folder)


@cache
def _catalogue(folder: Path) -> gettext.NullTranslations:
    """Compiled in memory, so that a corrected file needs no build step."""
    compiled = io.BytesIO()
    with (folder / "messages.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
