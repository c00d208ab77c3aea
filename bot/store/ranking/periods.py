"""The boards, and the spans of days that they add up."""

from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum

ONE_DAY = timedelta(days=1)
STREAK_GAP = 2 * ONE_DAY
"""The most between two wins of a streak. Two evenings in a row can be two UTC days apart."""


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def start_of(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp()


def streak_floor(today: date) -> str:
    """A streak whose last win is before this day has ended."""
    return (today - STREAK_GAP).isoformat()


class Leaderboard(StrEnum):
    DAY = "day"
    DAILIES = "dailies"
    FREE = "free"
    HARD = "hard"
    STREAKS = "streaks"
    RACES = "races"


BY_SCORE = (Leaderboard.DAILIES, Leaderboard.FREE, Leaderboard.HARD)
TOTALS = (*BY_SCORE, Leaderboard.RACES)
"""The boards that add results up over a period."""


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    @property
    def best(self) -> int:
        """How many of a player's scores count, so that volume alone doesn't win."""
        return {Period.WEEK: 5, Period.MONTH: 20, Period.ALL: 100}[self]

    def span(self, day: date) -> tuple[date, date]:
        """The first and last day of the period that holds `day`. Weeks begin on Monday."""
        if self is Period.WEEK:
            monday = day - day.weekday() * ONE_DAY
            return monday, monday + 6 * ONE_DAY
        if self is Period.MONTH:
            return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
        return date.min, date.max

    def key(self, day: date) -> str:
        return self.value if self is Period.ALL else f"{self} {self.span(day)[0]}"
