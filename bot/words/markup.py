"""How a screen shows emphasis, someone's own text, and a moment in time."""

import re
import unicodedata
from datetime import UTC, datetime

from babel import Locale
from babel.dates import format_datetime

_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]()<]|^-")
# A zero-width space after these stops mentions, links and :emoji: from forming.
_JOINTS = re.compile(r"([@<:.])(?=\S)")
# Unicode calls these letters or symbols, but fonts draw nothing: Hangul fillers and the like.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_LEFT_TO_RIGHT = "\u200e"


def visible_name(name: str, fallback: str) -> str:
    """`name`, unless it would show as nothing."""
    drawn = (unicodedata.category(letter)[0] in "LNPS" and letter not in _BLANKS for letter in name)
    return name if any(drawn) else fallback


class Plain:
    """For a page's text nodes, alt text and pictures."""

    def template(self, message: str) -> str:
        return message.replace("**", "").replace("`", "")

    def verbatim(self, text: str) -> str:
        if text.isascii() and text.replace(" ", "").isalnum():  # as most names are
            return text.strip()
        visible = "".join(
            letter if letter.isprintable() or letter == "\u200d" else " "
            for letter in text
            if letter == "\u200d" or unicodedata.category(letter) != "Cf"
        )
        visible = self._escaped(visible_name(visible.strip(), "?"))
        # Without the marks, the figures after a Hebrew or Arabic name jump before it.
        if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in visible):
            return f"{_LEFT_TO_RIGHT}{visible}{_LEFT_TO_RIGHT}"
        return visible

    def _escaped(self, text: str) -> str:
        return text

    def moment(self, at: float, locale: Locale) -> str:
        return format_datetime(datetime.fromtimestamp(at, UTC), "d MMM HH:mm 'UTC'", locale=locale)


class Chat(Plain):
    """Discord's markdown."""

    def template(self, message: str) -> str:
        return message

    def _escaped(self, text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _JOINTS.sub("\\1\u200b", text))

    def moment(self, at: float, locale: Locale) -> str:
        return f"<t:{int(at)}:R>"


PLAIN, CHAT = Plain(), Chat()
