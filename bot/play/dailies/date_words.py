"""The English words that a typed date may use. Other languages have a phrasebook."""

from collections.abc import Mapping
from typing import NamedTuple

from dateutil import parser


class DateWords(NamedTuple):
    """In lower case."""

    months: Mapping[str, int]  # January is 1
    weekdays: Mapping[str, int]  # Monday is 0
    days_back: Mapping[str, int]  # whole phrases, without their fillers
    spans: Mapping[str, int]  # in days
    numbers: Mapping[str, int]
    ago: frozenset[str]  # before or after a number and a span
    last: frozenset[str]  # before or after a weekday
    fillers: frozenset[str]


def _numbered(names: list[tuple[str, ...]], start: int) -> dict[str, int]:
    return {name.lower(): n for n, forms in enumerate(names, start) for name in forms}


# Only dateutil's names are used: its parser makes a date of nearly anything, such as "1h 2 dec".
ENGLISH = DateWords(
    months=_numbered([*parser.parserinfo.MONTHS], 1),
    weekdays=_numbered([*parser.parserinfo.WEEKDAYS], 0)
    | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3},
    days_back={"today": 0, "now": 0, "yesterday": 1, "day before yesterday": 2, "tomorrow": -1},
    spans={"day": 1, "days": 1, "week": 7, "weeks": 7},
    numbers=_numbered([("a", "an", "one"), ("two",), ("three",), ("four",), ("five",)], 1),
    ago=frozenset({"ago"}),
    last=frozenset({"last"}),
    fillers=frozenset({"the", "of", "on", "st", "nd", "rd", "th"}),
)
