"""When a daily opens and closes, and dates as people type them."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import TypeAlias

from dateutil import parser

from bot.store.ranking.periods import ONE_DAY, start_of
from engine.errors import KlondikeError, excerpt
from engine.rules import Difficulty

Clock: TypeAlias = Callable[[], float]

FIRST_DAILY = date(2020, 1, 1)
GRACE_SECONDS = 3600
_WEEK = [Difficulty.EASY] * 2 + [Difficulty.MEDIUM] * 3 + [Difficulty.HARD] * 2
_WORDS = {"today": 0, "now": 0, "yesterday": 1, "day before yesterday": 2, "tomorrow": -1}
# Only dateutil's names are used: its parser makes a date of nearly anything, such as "1h 2 dec".
_NAMES = parser.parserinfo()
_FILLERS = {"the", "of", "on", "st", "nd", "rd", "th"}
_WEEKDAYS = {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}


class BadDate(KlondikeError):
    """A date that is unreadable, ambiguous, or has no daily."""


def closes_at(day: date) -> float:
    """When the last attempts at a day's daily end, and its cards stop being secret."""
    return start_of(day + ONE_DAY) + GRACE_SECONDS


def difficulty_on(day: date) -> Difficulty:
    return _WEEK[day.weekday()]


def day_name(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def check_day(day: date, today: date) -> date:
    if day > today:
        raise BadDate(
            f"{day_name(day)} is in the future. Today is {day_name(today)}, "
            "and the day changes at 00:00 UTC."
        )
    if day < FIRST_DAILY:
        raise BadDate(f"Dailies go back to {day_name(FIRST_DAILY)}.")
    return day


def read_day(text: str, today: date) -> date:
    """The past or present day that `text` names. Raises BadDate."""
    readings = sorted(_readings(text, today))
    if not readings:
        raise BadDate(
            f"I can't read {excerpt(text)} as a date. Try {today}, {today.day} {today:%b} "
            "or yesterday."
        )
    if len(readings) > 1:
        raise BadDate(
            f"{excerpt(text)} is ambiguous: it could be {' or '.join(map(day_name, readings))}. "
            f"Use the form {readings[0]}."
        )
    return check_day(readings[0], today)


def _readings(text: str, today: date) -> set[date]:
    simple = unicodedata.normalize("NFKC", text).lower()
    # A sign or a decimal point would change the meaning of what follows it.
    if len(text) > 100 or re.match(r"\s*[-–.]|.*[0-9][.,-][0-9]+ *(day|week)", simple):
        return set()
    words = [w for w in re.findall(r"\d+|[a-z]+|[^\s.,/–!?-]", simple) if w not in _FILLERS]
    phrase = " ".join(words)
    if phrase in _WORDS:
        return {today - _WORDS[phrase] * ONE_DAY}
    if ago := re.fullmatch(r"([0-9]{1,4}|an?|one) (day|week)s? ago", phrase):
        count = int(ago[1]) if ago[1].isdigit() else 1
        return {today - count * (7 if ago[2] == "week" else 1) * ONE_DAY}
    if (weekday := _weekday(phrase.removeprefix("last "))) is not None:
        back = (today.weekday() - weekday) % 7
        return {today - (back or 7 * phrase.startswith("last ")) * ONE_DAY}
    weekday = _weekday(words[0]) if words else None
    days = _dates(words[weekday is not None :], today)
    fitting = {day for day in days if weekday in (None, day.weekday())}
    if days and not fitting:
        raise BadDate(f"The weekday in {excerpt(text)} doesn't fit: that is {day_name(min(days))}.")
    return fitting


def _weekday(word: str) -> int | None:
    return _WEEKDAYS.get(word, _NAMES.weekday(word))


def _dates(words: list[str], today: date) -> set[date]:
    """Every date that these parts make in an order that people use."""
    if len(words) == 1 and (packed := re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", words[0])):
        words = [*packed.groups()]
    orders = ["dm", "md", "dmy", "mdy"]
    if all(word.isdecimal() for word in words) or len(words[0]) == 4:
        orders.append("ymd")
    days = set()
    for order in (order for order in orders if len(order) == len(words)):
        parts = dict(zip(order, words, strict=True))
        month = _NAMES.month(parts["m"]) or _number(parts["m"], 1, 2)
        day = _number(parts["d"], 1, 2)
        if "y" in parts:
            written = parts["y"] if len(parts["y"]) != 2 else f"20{parts['y']}"
            years = [_number(written, 4)]
        else:
            years = [*range(today.year + 1, today.year - 8, -1)]
        for year in years:
            with suppress(ValueError):
                found = date(year, month, day)
                # With no year, a date in the coming month is a slip, and any other is past.
                if "y" in parts or found <= today + 31 * ONE_DAY:
                    days.add(found)
                    break
    # Nobody means 2005 by "05/05/26", so a far-off reading gives way to a near one.
    return {day for day in days if FIRST_DAILY.year <= day.year <= today.year + 1} or days


def _number(word: str, *lengths: int) -> int:
    """0, which is no part of any date, unless the word has one of these numbers of digits."""
    return int(word) if word.isdecimal() and len(word) in lengths else 0
