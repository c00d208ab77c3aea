"""Small pieces of message text."""

import re
import unicodedata

from engine.rules import Rules, Scoring

_MARKUP = re.compile(r"[\\*_~|`>#\[\]()<]|^-")
# A zero-width space after these stops mentions, links and :emoji: from forming.
_JOINTS = re.compile(r"([@<:.])(?=\S)")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def plain(text: str) -> str:
    """Someone's text, made so that no markdown, link or ping in it comes alive."""
    visible = "".join(
        letter if letter.isprintable() or letter == "\u200d" else " "
        for letter in text
        if letter == "\u200d" or unicodedata.category(letter) != "Cf"
    )
    return _MARKUP.sub(r"\\\g<0>", _JOINTS.sub("\\1\u200b", visible.strip())) or "?"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    if minutes < 60:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def relative(moment: float) -> str:
    """Discord shows this as "in 5 minutes", and keeps it up to date."""
    return f"<t:{int(moment)}:R>"


def place(number: int) -> str:
    """A medal is never the only sign of a place, and `1.` would start a markdown list."""
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{_MEDALS.get(number, '')} {number}{ending}".strip()


def mode(rules: Rules) -> str:
    parts = [f"Draw {rules.draw}"]
    if rules.scoring is not Scoring.STANDARD:
        parts.append(rules.scoring.title())
    if rules.passes is not None:
        parts.append("1 pass" if rules.passes == 1 else f"{rules.passes} passes")
    return ", ".join(parts)
