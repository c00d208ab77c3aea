"""When a daily opens and closes, and dates as people type them."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import TypeAlias

from bot.play.dailies.bad_dates import (
    Ambiguous,
    BadDate,
    InTheFuture,
    TooEarly,
    Unreadable,
    WrongWeekday,
)
from bot.play.dailies.date_words import ENGLISH
from bot.store.ranking.periods import ONE_DAY, start_of
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.rules import Difficulty
from engine.spelling import MARKUP

Clock: TypeAlias = Callable[[], float]

FIRST_DAILY = date(2020, 1, 1)
GRACE_SECONDS = 3600
_WEEK = [Difficulty.EASY] * 2 + [Difficulty.MEDIUM] * 3 + [Difficulty.HARD] * 2


def closes_at(day: date) -> float:
    """When the last attempts at a day's daily end, and its cards stop being secret."""
    return start_of(day + ONE_DAY) + GRACE_SECONDS


def difficulty_on(day: date) -> Difficulty:
    return _WEEK[day.weekday()]


def check_day(day: date, today: date) -> date:
    if day > today:
        raise BadDate(InTheFuture(day, today))
    if day < FIRST_DAILY:
        raise BadDate(TooEarly(FIRST_DAILY))
    return day


def read_day(text: str, today: date, phrasebook: Phrasebook = NO_PHRASES) -> date:
    """The past or present day that `text` names. Raises BadDate."""
    readings = []
    if len(text) <= 100:
        english = _readings(text, text, today)
        readings = sorted(english or _readings(phrasebook.english(text, "dates"), text, today))
    if not readings:
        raise BadDate(Unreadable(text, today))
    if len(readings) > 1:
        raise BadDate(Ambiguous(text, tuple(readings)))
    return check_day(readings[0], today)


def _readings(text: str, typed: str, today: date) -> set[date]:
    simple = unicodedata.normalize("NFKC", text).lower().strip(f"{MARKUP} ")
    # A sign or a decimal point in front would change the meaning of what follows it.
    if re.match(r"\s*[-–.]", simple):
        return set()
    words = words_of(simple)
    if (back := _days_back(words, today)) is not None:
        return {today - back * ONE_DAY}
    weekday = ENGLISH.weekdays.get(words[0]) if words else None
    days = dates_of(words[weekday is not None :], today)
    fitting = {day for day in days if weekday in (None, day.weekday())}
    if days and not fitting:
        raise BadDate(WrongWeekday(typed, min(days)))
    return fitting


def words_of(text: str) -> list[str]:
    words = re.findall(r"\d+|[^\W\d_]+|[^\s.,/–!?-]", text)
    return [word for word in words if word not in ENGLISH.fillers]


def _days_back(words: list[str], today: date) -> int | None:
    """For "yesterday", "3 days ago", "friday", "last friday" and "last week friday"."""
    if (phrase := " ".join(words)) in ENGLISH.days_back:
        return ENGLISH.days_back[phrase]
    match words:
        case ["last", "week", name] if name in ENGLISH.weekdays:
            return 7 + today.weekday() - ENGLISH.weekdays[name]
    match [word for word in words if word not in ENGLISH.ago], len(words):
        case [count, span], 3 if span in ENGLISH.spans:
            number = int(count) if re.fullmatch("[0-9]{1,4}", count) else ENGLISH.numbers.get(count)
            return None if number is None else number * ENGLISH.spans[span]
    match [word for word in words if word not in ENGLISH.last], len(words):
        case [name], 1 | 2 if name in ENGLISH.weekdays:
            back = (today.weekday() - ENGLISH.weekdays[name]) % 7
            return back or (7 if len(words) == 2 else 0)
    return None


def dates_of(words: list[str], today: date, days_ahead: int = 31) -> set[date]:
    """Every date that these parts make in an order that people use."""
    if len(words) == 1 and (packed := re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", words[0])):
        words = [*packed.groups()]
    orders = ["dm", "md", "dmy", "mdy"]
    if all(word.isdecimal() for word in words) or len(words[0]) == 4:
        orders.append("ymd")
    days = set()
    for order in (order for order in orders if len(order) == len(words)):
        parts = dict(zip(order, words, strict=True))
        month = ENGLISH.months.get(parts["m"]) or _number(parts["m"], 1, 2)
        day = _number(parts["d"], 1, 2)
        if "y" in parts:
            written = parts["y"] if len(parts["y"]) != 2 else f"20{parts['y']}"
            years = [_number(written, 4)]
        else:
            years = [*range(today.year + 1, today.year - 8, -1)]
        for year in years:
            with suppress(ValueError):
                found = date(year, month, day)
                # With no year, a date up to `days_ahead` is to come, and any other is past.
                if "y" in parts or found <= today + days_ahead * ONE_DAY:
                    days.add(found)
                    break
    # Nobody means 2005 by "05/05/26", so a far-off reading gives way to a near one.
    return {day for day in days if FIRST_DAILY.year <= day.year <= today.year + 1} or days


def _number(word: str, *lengths: int) -> int:
    """0, which is no part of any date, unless the word has one of these numbers of digits."""
    return int(word) if word.isdecimal() and len(word) in lengths else 0
