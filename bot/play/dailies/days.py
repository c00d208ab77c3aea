"""How hard each day's daily is, and dates as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date

from bot.facts.clock import ONE_DAY
from bot.play.dailies import bad_dates
from bot.play.dailies.bad_dates import BadDate
from bot.play.dailies.date_words import DAYS_BACK, FILLERS, MONTHS, SPANS, WEEKDAYS, count_of
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.rules import Difficulty
from engine.spelling import MARKUP

FIRST_DAILY = date(2020, 1, 1)
_WEEK = [Difficulty.EASY] * 2 + [Difficulty.MEDIUM] * 4 + [Difficulty.HARD]


def difficulty_on(day: date) -> Difficulty:
    return _WEEK[day.weekday()]


def check_day(day: date, today: date) -> date:
    if day > today:
        raise BadDate(bad_dates.InTheFuture(day, today))
    if day < FIRST_DAILY:
        raise BadDate(bad_dates.TooEarly(FIRST_DAILY))
    return day


def read_day(text: str, today: date, phrasebook: Phrasebook = NO_PHRASES) -> date:
    """The past or present day that `text` names. Raises BadDate."""
    readings = []
    if len(text) <= 100:
        english = _readings(text, text, today)
        readings = sorted(english or _readings(phrasebook.english(text, "dates"), text, today))
    if not readings:
        raise BadDate(bad_dates.Unreadable(text, today))
    if len(readings) > 1:
        raise BadDate(bad_dates.Ambiguous(text, tuple(readings)))
    return check_day(readings[0], today)


def _readings(text: str, typed: str, today: date) -> set[date]:
    simple = unicodedata.normalize("NFKC", text).lower().strip(f"{MARKUP} ")
    # A sign or a decimal point in front would change the meaning of what follows it.
    if re.match(r"\s*[-–.]", simple):
        return set()
    words = words_of(simple)
    if (back := _days_back(words, today)) is not None:
        return {today - back * ONE_DAY}
    return dates_of(words, typed, today)


def dates_of(words: list[str], typed: str, today: date, days_ahead: int = 31) -> set[date]:
    """List the dates that these words can mean. Raises BadDate if their weekday fits none."""
    weekday = WEEKDAYS.get(words[0]) if words else None
    days = _dates(words[weekday is not None :], today, days_ahead)
    fitting = {day for day in days if weekday in (None, day.weekday())}
    if days and not fitting:
        raise BadDate(bad_dates.WrongWeekday(typed, min(days)))
    return fitting


def words_of(text: str) -> list[str]:
    words = re.findall(r"\d+|[^\W\d_]+|[^\s.,/–!?-]", text)
    return [word for word in words if word not in FILLERS]


def _days_back(words: list[str], today: date) -> int | None:
    """Read "yesterday", "3 days ago", "friday" or "last week friday" as a count of days back."""
    if (phrase := " ".join(words)) in DAYS_BACK:
        return DAYS_BACK[phrase]
    match words:
        case ["last", "week", name] if name in WEEKDAYS:
            return 7 + today.weekday() - WEEKDAYS[name]
    match [word for word in words if word != "ago"], len(words):
        case [count, span], 3 if span in SPANS:
            number = count_of(count)
            return None if number is None else number * SPANS[span]
    match [word for word in words if word != "last"], len(words):
        case [name], 1 | 2 if name in WEEKDAYS:
            back = (today.weekday() - WEEKDAYS[name]) % 7
            return back or (7 if len(words) == 2 else 0)
    return None


def _dates(words: list[str], today: date, days_ahead: int) -> set[date]:
    """Every date that these parts make in an order that people use."""
    if len(words) == 1 and (packed := re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", words[0])):
        words = [*packed.groups()]
    orders = ["dm", "md", "dmy", "mdy"]
    if all(word.isdecimal() for word in words) or len(words[0]) == 4:
        orders.append("ymd")
    days = set()
    for order in (order for order in orders if len(order) == len(words)):
        parts = dict(zip(order, words, strict=True))
        month = MONTHS.get(parts["m"]) or _number(parts["m"], 1, 2)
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
    """Read a number with one of these counts of digits, or return 0, which is in no date."""
    return int(word) if word.isdecimal() and len(word) in lengths else 0
