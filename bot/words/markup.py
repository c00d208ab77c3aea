"""How a screen shows emphasis, someone's own text, and a moment in time."""

import re
import unicodedata

from bot.facts.names import BLANKS

_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]()<]|^-")
# A zero-width space after these stops mentions, links and :emoji: from forming.
_JOINTS = re.compile(r"([@<:.])(?=\S)")
_LEFT_TO_RIGHT = "\u200e"


def visible_name(name: str, fallback: str) -> str:
    """Return `name`, or `fallback` if the name would show as nothing."""
    drawn = (unicodedata.category(letter)[0] in "LNPS" and letter not in BLANKS for letter in name)
    return name if any(drawn) else fallback


class Plain:
    """Text without markup, for the table, alt text and pictures."""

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

    def code(self, text: str) -> str:
        return text

    def role(self, role_id: int) -> str:
        return ""

    def moment(self, at: float) -> str:
        """Mark a time for the table's script to count down to. No name can hold the mark."""
        return f"\x01{int(at)}\x01"


class Chat(Plain):
    """Discord's markdown."""

    def template(self, message: str) -> str:
        return message

    def _escaped(self, text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _JOINTS.sub("\\1\u200b", text))

    def code(self, text: str) -> str:
        if re.fullmatch(r"https?://[^\s<>]+", text):
            return f"<{text}>"
        return "`{}`".format(text.replace("`", "'"))

    def role(self, role_id: int) -> str:
        return f"<@&{role_id}>"

    def moment(self, at: float) -> str:
        return f"<t:{int(at)}:R>"


PLAIN, CHAT = Plain(), Chat()
