"""Time zones by their cities' names, and finding one."""

from datetime import datetime
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.play.servers.zones import all_zones, clock_of, utc_offset
from bot.words.figures import dotted
from bot.words.saying import reader, say

_HOUR, _DAY = 3600, 86400


class _Place(NamedTuple):
    city: str
    country: str


def zone_name(zone: str | None) -> str:
    return say("{city} time", city=_place(zone, _locale()).city) if zone else say("UTC")


def hour_text(hour: int, zone: str | None) -> str:
    return say("{time} {zone}", time=on_the_hour(hour), zone=zone_name(zone))


def on_the_hour(hour: int) -> str:
    return f"{hour:02}:00"


def clock_text(now: float, zone: str | None = None) -> str:
    return f"{datetime.fromtimestamp(now, clock_of(zone)):%H:%M}"


def zone_label(zone: str | None, now: float) -> str:
    """With its time now, by which anyone can tell that it is theirs."""
    where = _place(zone, _locale()) if zone else (say("UTC"),)
    return dotted(*where, clock_text(now, zone))


def zones_near(hours: int, now: float) -> list[str]:
    """The main zones whose clocks are now less than an hour from UTC's plus `hours`."""
    apart = {one: (utc_offset(one, now) - hours * _HOUR) % _DAY for one in _main_zones()}
    near = [one for one, seconds in apart.items() if min(seconds, _DAY - seconds) < _HOUR]
    return sorted(near, key=lambda one: (apart[one] != 0, _place(one, _locale())))


def zones_like(typed: str) -> list[str]:
    """By city, country or name. Those that begin so come first, and then the main ones."""
    wanted, ranks = " ".join(typed.replace("_", " ").casefold().split()), {}
    for zone in all_zones():
        names = [one.casefold() for one in (*_place(zone, _locale()), zone.replace("_", " "))]
        if any(wanted in name for name in names):
            begins = any(name.startswith(wanted) for name in names)
            ranks[zone] = wanted not in names, not begins, zone not in _main_zones()
    found: dict[_Place, str] = {}  # a zone can have several names
    for zone in sorted(ranks, key=ranks.__getitem__):
        found.setdefault(_place(zone, _locale()), zone)
    return [*found.values()]


def _locale() -> Locale:
    return reader().language.locale


@cache
def _main_zones() -> frozenset[str]:
    """About one for each set of clock rules: those that CLDR pairs with Windows' list."""
    return frozenset(map(str, get_global("windows_zone_mapping").values())) & set(all_zones())


@cache
def _place(zone: str, locale: Locale) -> _Place:
    known_as = get_global("zone_aliases").get(zone, zone)
    territory = get_global("zone_territories").get(known_as)
    city = get_timezone_location(clock_of(zone), locale, return_city=True)
    return _Place(city, locale.territories.get(territory, "") if territory else "")
