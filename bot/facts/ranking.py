"""Leaderboards: which there are, their periods, their lines, and the order of results."""

from calendar import monthrange
from datetime import date
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

from bot.facts.clock import ONE_DAY
from engine.game import Best

STREAK_GAP = 2 * ONE_DAY
"""The most between two wins of a streak. Two evenings in a row can be two UTC days apart."""


def streak_floor(today: date) -> str:
    """The earliest day on which a streak that is still alive can have its last win."""
    return (today - STREAK_GAP).isoformat()


class Leaderboard(StrEnum):
    DAY = "day"
    DAILIES = "dailies"
    FREE = "free"
    HARD = "hard"
    STREAKS = "streaks"
    RACES = "races"
    FORM = "form"


FORM_GAMES, FORM_LEAST_GAMES, FORM_DAYS = 20, 5, 60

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


class Tier(IntEnum):
    WON = 0  # on the player's own
    WON_ASSISTED = 1  # only for a result from before counts were kept
    OTHER = 2


class Merit(NamedTuple):
    """A result's sort key. Smaller is better. Time never counts, as it would measure lag."""

    tier: int
    negated_points: float
    negated_home: int = 0
    moves: int = 0


def merit(won: bool, assisted: bool, count: Best | None, score: int, moves: int) -> Merit:
    """Rank a game by its count, or if it is too old to have one, by its last score and moves."""
    if count is None:
        tier = Tier.OTHER if not won else Tier.WON_ASSISTED if assisted else Tier.WON
        return Merit(tier, -score, 0, moves)
    tier = Tier.WON if won and not assisted else Tier.OTHER
    return Merit(tier, -count.score, -count.home, count.moves)


def stars_for(won: bool, assisted: bool, points: int, par: int | None) -> int:
    """Give a daily one star for a win, two for a win on one's own, and three for par on one's own.

    `points` are those reached without help.
    """
    if not won:
        return 0
    return 3 if par is not None and points >= par else 1 if assisted else 2


class Line(NamedTuple):
    """A player's row on a leaderboard. It begins with its Merit, so lines sort best first."""

    tier: int
    negated_points: float
    negated_home: int
    moves: int
    player_id: int
    counted: int  # how many results the points come from
    assisted: int = 0  # how many of those were
    seconds: int = 0  # on a day's board
    best_streak: int = 0
    last_day: str = ""  # of a streak, or on which a line of Form still holds
    stars: int = 0  # on a day's board

    @property
    def merit(self) -> Merit:
        return Merit(self.tier, self.negated_points, self.negated_home, self.moves)

    @property
    def points(self) -> float:
        """The points to show. A day of a streak, a race win and 1% of par are a point each."""
        return abs(self.negated_points)


class Query(NamedTuple):
    board: Leaderboard
    period: Period
    draw: int
    day: date  # the daily, or any day in the period

    @property
    def best_scores(self) -> int | None:
        """How many of a player's scores count, on a board that adds up the best."""
        return self.period.best if self.board in BY_SCORE else None

    @property
    def key(self) -> dict[str, object]:
        """The columns that name this board."""
        if self.board is Leaderboard.STREAKS:
            return {"board": self.board, "draw": 0, "period": Period.ALL}
        if self.board is Leaderboard.FORM:
            return {"board": self.board, "draw": self.draw, "period": Period.ALL}
        one_day = self.board is Leaderboard.DAY
        period = self.day.isoformat() if one_day else self.period.key(self.day)
        return {"board": self.board, "draw": self.draw, "period": period}


class Excluded(Enum):
    """Why an admin's decision keeps a result from counting in their server."""

    BARRED = auto()
    REMOVED = auto()


class Ranked(NamedTuple):
    """A result, as a server's admins know it."""

    player: str
    game_id: int
    board: str
    draw: int
    day: str
    won: bool
    score: int
    removed: bool
    race: str | None  # its stage
    race_won: bool
    event: str | None  # its name; such a result has no board
    deal: int | None  # its number in that event
