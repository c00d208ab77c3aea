"""How a screen shows emphasis, someone's own text, and a moment in time."""

import re
import unicodedata
from datetime import UTC, datetime

from babel import Locale
from babel.dates import format_datetime

_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]()<]|^-")
# A zero-width space after these stops mentions, links and :emoji: from forming.
_JOINTS = re.compile(r"([@<:.])(?=\S)")
_EMPHASIS = re.compile(r"\*\*|`")


class Plain:
    """For a page's text nodes, alt text and pictures."""

    def template(self, message: str) -> str:
        return _EMPHASIS.sub("", message)

    def verbatim(self, text: str) -> str:
        visible = "".join(
            letter if letter.isprintable() or letter == "\u200d" else " "
            for letter in text
            if letter == "\u200d" or unicodedata.category(letter) != "Cf"
        )
        return visible.strip() or "?"

    def moment(self, at: float, locale: Locale) -> str:
        return format_datetime(datetime.fromtimestamp(at, UTC), "d MMM HH:mm 'UTC'", locale=locale)


class Chat(Plain):
    """Discord's markdown."""

    def template(self, message: str) -> str:
        return message

    def verbatim(self, text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _JOINTS.sub("\\1\u200b", super().verbatim(text)))

    def moment(self, at: float, locale: Locale) -> str:
        return f"<t:{int(at)}:R>"


PLAIN, CHAT = Plain(), Chat()
