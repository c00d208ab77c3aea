"""The English words that a typed date may use, in lower case. Other languages have a phrasebook."""

import re

from dateutil import parser


def _numbered(names: list[tuple[str, ...]], start: int) -> dict[str, int]:
    return {name.lower(): n for n, forms in enumerate(names, start) for name in forms}


# Only dateutil's names are used: its parser makes a date of nearly anything, such as "1h 2 dec".
MONTHS = _numbered([*parser.parserinfo.MONTHS], 1)  # January is 1
WEEKDAYS = _numbered([*parser.parserinfo.WEEKDAYS], 0)  # Monday is 0
WEEKDAYS |= {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
# Whole phrases, without their fillers.
DAYS_BACK = {"today": 0, "now": 0, "yesterday": 1, "day before yesterday": 2, "tomorrow": -1}
SPANS = {"day": 1, "days": 1, "week": 7, "weeks": 7}  # in days
FILLERS = {"the", "of", "on", "st", "nd", "rd", "th"}
_NUMBERS = _numbered([("a", "an", "one"), ("two",), ("three",), ("four",), ("five",)], 1)


def count_of(word: str) -> int | None:
    """Read a small number, in digits or as a word."""
    return int(word) if re.fullmatch("[0-9]{1,4}", word) else _NUMBERS.get(word)
