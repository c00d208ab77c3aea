from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.facts.clock import day_of
from bot.play.servers.zones import all_zones, post_time, read_zone
from bot.words.zones import zones_like, zones_near

YEAR = [date(2027, 1, 1) + timedelta(days) for days in range(365)]
ZONES = "Europe/London America/New_York America/Santiago Australia/Lord_Howe Pacific/Chatham"


@pytest.mark.parametrize("zone", [*ZONES.split(), "Asia/Kathmandu", "Pacific/Kiritimati"])
def test_every_daily_has_its_post_within_its_day_and_at_the_local_hour(zone):
    for hour in range(24):
        times = [post_time(day, hour, zone) for day in YEAR]
        assert [day_of(at) for at in times] == YEAR
        local = [datetime.fromtimestamp(at, ZoneInfo(zone)) for at in times]
        minutes_off = [(one.hour - hour) * 60 + one.minute for one in local]
        odd = [off % 1440 for off in minutes_off if off]
        assert len(odd) <= 1 and all(min(off, 1440 - off) <= 60 for off in odd), hour


@pytest.mark.parametrize(
    ("day", "hour", "zone", "utc"),
    [
        ("2027-03-27", 9, "Europe/Berlin", "08:00"),
        ("2027-03-28", 9, "Europe/Berlin", "07:00"),
        ("2027-03-28", 2, "Europe/Berlin", "01:00"),  # the clocks skip it
        ("2027-10-31", 2, "Europe/Berlin", "00:00"),  # they show it twice
        ("2027-07-01", 9, "Australia/Sydney", "23:00"),
        ("2027-07-01", 9, None, "09:00"),
        ("2027-07-01", 9, "Gone/Zone", "09:00"),
    ],
)
def test_known_times(day, hour, zone, utc):
    at = post_time(date.fromisoformat(day), hour, zone)
    assert f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M}" == f"{day} {utc}"


def test_whatever_is_offered_can_be_read_and_fits_a_select():
    assert [read_zone(zone) for zone in all_zones()] == all_zones()
    assert zones_like("sao pau") == zones_like("São Paulo") == ["America/Sao_Paulo"]
    for day in (YEAR[0], YEAR[180]):
        now = post_time(day, 12, None)
        assert all(0 < len(zones_near(hours, now)) < 25 for hours in range(24))
