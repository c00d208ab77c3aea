"""Time zones: reading one, and when in a daily's day a local hour falls."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from bot.facts.clock import ONE_DAY, start_of
from bot.play.refusals import Refusal
from bot.play.servers.refusals import NoSuchZone

_HOUR, _DAY = 3600, 86400
# Other names are old aliases, or fixed offsets such as EST that would miss daylight saving.
_AREAS = (
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
)


def clock_of(zone: str | None) -> tzinfo:
    """Look up a time zone. It is UTC if none is set, or this machine no longer knows it."""
    try:
        return ZoneInfo(zone) if zone else UTC
    except ZoneInfoNotFoundError:
        return UTC


@cache
def all_zones() -> list[str]:
    return sorted(one for one in available_timezones() if one.split("/")[0] in _AREAS)


def read_zone(typed: str) -> str | None:
    """Read a typed zone's name, or its city alone. The result is None for UTC."""
    wanted = "_".join(typed.split()).casefold()
    if wanted in ("utc", "etc/utc"):
        return None
    found = [one for one in all_zones() if one.casefold() == wanted]
    found = found or [one for one in all_zones() if one.casefold().endswith(f"/{wanted}")]
    if not found:
        raise Refusal(NoSuchZone(typed))
    return found[0]  # two zones of one city are two names for it


@lru_cache(maxsize=4096)
def post_time(day: date, hour: int, zone: str | None) -> float:
    """When the post for this UTC day's daily is due: always once, and within that day.

    When clocks change, the hour can come twice in a UTC day, and then the first counts. Or it can
    step over the day, and then the post keeps the time that it had before the change.
    """
    start, clock = start_of(day), clock_of(zone)
    for local_day in (day - ONE_DAY, day, day + ONE_DAY):
        at = datetime.combine(local_day, time(hour), clock).timestamp()
        if start <= at < start + _DAY:
            return at
    return start + (hour * _HOUR - utc_offset(zone, start - _DAY)) % _DAY


def utc_offset(zone: str | None, at: float) -> float:
    return (datetime.fromtimestamp(at, clock_of(zone)).utcoffset() or timedelta()).total_seconds()
