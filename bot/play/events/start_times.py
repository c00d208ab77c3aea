"""An event's start as people type it: a day, a time of day, both, or how long from now."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from dateutil import tz

from bot.play.dailies.bad_dates import BadDate
from bot.play.dailies.date_words import DAYS_BACK, SPANS, WEEKDAYS, count_of
from bot.play.dailies.days import dates_of, words_of
from bot.play.events import refusals
from bot.play.refusals import Refusal
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.spelling import MARKUP

MOST_DAYS_AHEAD = 365
_SLACK = 120  # seconds, for one who types the time that it is now
_YEARLESS_DAYS_AHEAD = 334  # so a date in the last month is past, and not next year's
_MINUTES = {"min": 1, "mins": 1, "minute": 1, "minutes": 1, "h": 60, "hour": 60, "hours": 60}
_TIME = re.compile(
    r"""(?:\bat\s+)?(?<![\d:./-])\b(?:
        (?P<named>noon|midday|midnight)
      | (?P<hour>[0-9]{1,2})(?:
            (?:[:.](?P<minute_of_half>[0-9]{2}))?\s*(?P<half>[ap])\.?m\b\.?
          | [:h](?P<minute>[0-9]{2})(?::00)?\b
          | h\b)
    ) | \bat\s+(?P<bare>[0-9]{1,2})\b(?![:.]\d)""",
    re.VERBOSE,
)


def read_start(text: str, now: datetime, phrasebook: Phrasebook = NO_PHRASES) -> float:
    """The moment that `text` names, by the clocks of `now`'s zone. Raises Refusal or BadDate."""
    moments = {}
    if len(text) <= 100:
        moments = _moments(text, text, now) or _moments(
            phrasebook.english(text, "dates"), text, now
        )
    if not moments:
        raise Refusal(refusals.UnreadableStart(text))
    coming = sorted(at for at in moments if at >= now.timestamp() - _SLACK)
    if not coming:
        raise Refusal(refusals.PastStart(moments[max(moments)]))
    if len(coming) > 1:
        raise Refusal(refusals.AmbiguousStart(text, tuple(moments[at] for at in coming)))
    if coming[0] > now.timestamp() + MOST_DAYS_AHEAD * 86400:
        raise Refusal(refusals.OutOfRange(refusals.Limit.DAYS_AHEAD, MOST_DAYS_AHEAD))
    return max(coming[0], now.timestamp())


def _moments(text: str, typed: str, now: datetime) -> dict[float, datetime]:
    try:
        return {reading.timestamp(): reading for reading in _readings(text, typed, now)}
    except BadDate:
        raise
    except (ValueError, OverflowError):
        return {}


def _readings(text: str, typed: str, now: datetime) -> list[datetime]:
    simple = unicodedata.normalize("NFKC", text).lower().strip()
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(:\w)?>", simple):  # as Discord writes a time
        return [datetime.fromtimestamp(int(stamp[1]), now.tzinfo)]
    simple = simple.strip(f"{MARKUP} ")
    if re.match(r"\d{4}-\d\d-\d\d[t ]\d\d:", simple):
        with suppress(ValueError):
            written = datetime.fromisoformat(simple.upper())
            return [written] if written.tzinfo else _on_clocks(written.replace(tzinfo=now.tzinfo))
    simple, in_utc = re.subn(r"\s*\b(utc|gmt)$", "", simple)
    now = now.astimezone(UTC) if in_utc else now
    if re.search(r"(^|\s)[-–+.]\d", simple):  # a sign, or an offset that would be passed over
        return []
    clock = _TIME.search(simple)
    rest = f"{simple[: clock.start()]} {simple[clock.end() :]}" if clock else simple
    if (minutes := _minutes_ahead(words_of(simple))) is not None:
        return [datetime.fromtimestamp(now.timestamp() + 60 * minutes, now.tzinfo)]
    words = words_of(rest)
    if not (words or clock):
        return []
    found = []
    for time_of_day in _times(clock) if clock else [None]:
        passed = time_of_day is not None and time_of_day < (now - timedelta(0, _SLACK)).time()
        for day in _days(typed, words, now.date(), passed):
            if time_of_day is None and day == now.date():
                found.append(now)
                continue
            found += _on_clocks(datetime.combine(day, time_of_day or time(), now.tzinfo))
            if words and "midnight" in simple:  # the day's first moment, or its last
                found += _on_clocks(datetime.combine(day + timedelta(1), time(), now.tzinfo))
    return found


def _on_clocks(start: datetime) -> list[datetime]:
    """List the moments at which clocks show this time: two, if they go back over it."""
    if not tz.datetime_exists(start):
        raise Refusal(refusals.SkippedStart(start))
    return [start.replace(fold=0), start.replace(fold=1)]


def _times(clock: re.Match[str]) -> list[time]:
    if clock["named"]:
        return [time(0 if clock["named"] == "midnight" else 12)]
    if clock["bare"]:
        hour = int(clock["bare"])
        return [time(hour % 12), time(hour % 12 + 12)] if 1 <= hour <= 12 else [time(hour)]
    hour = int(clock["hour"])
    if not clock["half"]:
        return [time(hour, int(clock["minute"] or 0))]
    hour_of_day = hour % 12 + (12 if clock["half"] == "p" else 0)
    return [time(hour_of_day, int(clock["minute_of_half"] or 0))] if 1 <= hour <= 12 else []


def _minutes_ahead(words: list[str]) -> int | None:
    match words:
        case ["in", count, unit] if unit in _MINUTES or unit in SPANS:
            number = count_of(count)
            return number and number * (_MINUTES.get(unit) or SPANS[unit] * 1440)
    return None


def _days(text: str, words: list[str], today: date, passed: bool) -> set[date]:
    """List the days that the words can mean. `passed` says that today's time has gone by."""
    if (phrase := " ".join(words)) in DAYS_BACK:
        return {today - timedelta(DAYS_BACK[phrase])}
    match words:
        case []:
            return {today + timedelta(int(passed))}
        case ["in", count, unit] if unit in SPANS and (number := count_of(count)):
            return {today + timedelta(number * SPANS[unit])}
        case [name] | ["this", name] if name in WEEKDAYS:
            ahead = (WEEKDAYS[name] - today.weekday()) % 7
            return {today + timedelta(ahead or (7 if passed else 0))}
        case ["next", "week", name] if name in WEEKDAYS:
            return {today + timedelta(7 + WEEKDAYS[name] - today.weekday())}
        case ["next", name] if name in WEEKDAYS:
            # To some it is the first to come, and to others next week's.
            ahead = WEEKDAYS[name] - today.weekday()
            return {today + timedelta(ahead % 7 or 7), today + timedelta(ahead + 7)}
    return dates_of(words, text, today, _YEARLESS_DAYS_AHEAD)
