"""A player's badges, and each month's stars and trophy."""

from collections.abc import Collection, Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.facts.clock import ONE_DAY, closes_at
from bot.facts.ranking import Period


class Badge(StrEnum):
    """The badges, in the order in which they are offered as goals. The values are stored."""

    WIN = "win"
    OWN_WIN = "own_win"
    DAILY_WIN = "daily_win"
    STREAK_3 = "streak_3"
    DRAW_3 = "draw_3"
    NO_RECYCLE = "no_recycle"
    PAR = "par"
    HARD = "hard"
    STREAK_7 = "streak_7"
    TROPHY = "trophy"
    RACE = "race"
    STREAK_30 = "streak_30"
    GOLD = "gold"


STREAK_DAYS = {Badge.STREAK_3: 3, Badge.STREAK_7: 7, Badge.STREAK_30: 30}


class Trophy(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"


# Wins with help can't reach silver, and wins short of par can't reach gold.
TROPHY_STARS = {Trophy.BRONZE: 20, Trophy.SILVER: 40, Trophy.GOLD: 70}


def trophy_for(stars: int) -> Trophy | None:
    return next((one for one in reversed(Trophy) if stars >= TROPHY_STARS[one]), None)


def next_trophy(stars: int) -> Trophy | None:
    return next((one for one in Trophy if stars < TROPHY_STARS[one]), None)


def next_badge(earned: Collection[Badge]) -> Badge | None:
    return next((badge for badge in Badge if badge not in earned), None)


def month_closes_at(day: date) -> float:
    """Give the time at which the stars of a day's month become final: as its last daily closes."""
    return closes_at(Period.MONTH.span(day)[1])


class Month(NamedTuple):
    first: date
    days: Mapping[date, int]  # the stars of each day whose daily was played

    @property
    def stars(self) -> int:
        return sum(self.days.values())

    @property
    def all_days(self) -> list[date]:
        return [self.first + n * ONE_DAY for n in range(Period.MONTH.span(self.first)[1].day)]

    def missing_day(self, today: date) -> date | None:
        """Choose the day with no star to play next: unplayed ones first, and of those today."""
        days = [day for day in self.all_days if day <= today and not self.days.get(day)]
        return min(days, key=lambda day: (day in self.days, day != today, day), default=None)


class Progress(NamedTuple):
    badges: frozenset[Badge]
    month: Month
    totals: Mapping[date, int]  # the stars of every month with a daily played, by its first day


class Earned(NamedTuple):
    """What a game earned, and its player's next goals as they stood when it ended."""

    badges: tuple[Badge, ...] = ()
    trophy: Trophy | None = None
    month_stars: int | None = None  # the month's total, if the game went on its calendar
    goal: Badge | None = None
    known_deal: bool = False  # a chosen or repeated deal that is no daily
