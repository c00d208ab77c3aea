"""The clock, and days as the bot counts them: from 00:00 UTC."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import TypeAlias

Clock: TypeAlias = Callable[[], float]
ONE_DAY = timedelta(days=1)
GRACE_SECONDS = 3600


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def start_of(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp()


def closes_at(day: date) -> float:
    """When the last attempts at a day's daily end, and its cards stop being secret."""
    return start_of(day + ONE_DAY) + GRACE_SECONDS
