"""When a daily opens and closes, and dates as people type them."""

import re
from collections.abc import Callable
from datetime import date, datetime
from typing import TypeAlias

from dateutil import parser

from bot.store.periods import ONE_DAY, start_of
from engine.errors import KlondikeError, excerpt
from engine.rules import Difficulty

Clock: TypeAlias = Callable[[], float]

FIRST_DAILY = date(2020, 1, 1)
GRACE_SECONDS = 3600
_WEEK = [Difficulty.EASY] * 2 + [Difficulty.MEDIUM] * 3 + [Difficulty.HARD] * 2
_WORDS = {"today": 0, "now": 0, "yesterday": 1, "day before yesterday": 2, "tomorrow": -1}
_NAMES = parser.parserinfo()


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
    simple = " ".join(text[:100].lower().split()).removeprefix("the ")
    if simple in _WORDS:
        return check_day(today - _WORDS[simple] * ONE_DAY, today)
    if ago := re.fullmatch(r"([0-9]{1,4}|an?|one) (day|week)s? ago", simple):
        count = int(ago[1]) if ago[1].isdigit() else 1
        return check_day(today - count * (7 if ago[2] == "week" else 1) * ONE_DAY, today)
    if (weekday := _NAMES.weekday(simple.removeprefix("last "))) is not None:
        back = (today.weekday() - weekday) % 7
        return today - (back or 7 * simple.startswith("last ")) * ONE_DAY
    year_first = bool(re.match(r"[0-9]{4}", simple))
    orders = (False,) if year_first else (True, False)
    readings = sorted({day for order in orders if (day := _reading(simple, order, today))})
    if not readings:
        raise BadDate(
            f"I can't read {excerpt(text)} as a date. Try {today}, {today.day} {today:%b} "
            "or yesterday."
        )
    if len(readings) > 1:
        first, second = readings
        raise BadDate(
            f"{excerpt(text)} is ambiguous: it could be {day_name(first)} or {day_name(second)}. "
            f"Write the month's name, or use the form {first}."
        )
    return check_day(readings[0], today)


def _reading(text: str, day_first: bool, today: date) -> date | None:
    # Two defaults that differ in every part show which parts the text leaves out.
    try:
        a, b = (
            parser.parse(text.rstrip("."), default=default, dayfirst=day_first, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 15))  # noqa: DTZ001
        )
    except (ValueError, ArithmeticError):
        return None
    if (a.month, a.day) != (b.month, b.day):
        return None
    if a.year == b.year:
        return a.date()
    # With no year, a date in the coming month is a slip, and any other is the last such day.
    for year in range(today.year + 1, today.year - 8, -1):
        try:
            day = date(year, a.month, a.day)
        except ValueError:
            continue
        if day <= today + 31 * ONE_DAY:
            return day
    return None
