"""Which board the options of a request mean."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum, auto

from bot.facts.clock import ONE_DAY
from bot.facts.ranking import Leaderboard, Period, Query


class Day(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"


class When(StrEnum):
    THIS_WEEK = "week"
    LAST_WEEK = "last_week"
    THIS_MONTH = "month"
    ALL_TIME = "all"

    def of(self, board: Leaderboard, draw: int, today: date) -> Query:
        if self is When.LAST_WEEK:
            return Query(board, Period.WEEK, draw, today - 7 * ONE_DAY)
        return Query(board, Period(self), draw, today)


class Mismatch(Enum):
    """What was done about options that don't go together."""

    DAILIES_ADDED_UP = auto()
    ONE_DAY_ONLY = auto()
    STREAKS_AS_THEY_STAND = auto()
    FORM_AS_IT_STANDS = auto()


@dataclass(frozen=True, slots=True)
class Choice:
    query: Query
    mismatch: Mismatch | None = None


def choose(
    board: Day | Leaderboard, when: When | None, draw: int | None, usual_draw: int, today: date
) -> Choice:
    query = (when or When.THIS_WEEK).of(Leaderboard.DAY, draw or usual_draw, today)
    if board is Day.YESTERDAY:
        return Choice(query._replace(day=today - ONE_DAY), Mismatch.ONE_DAY_ONLY if when else None)
    if isinstance(board, Day):
        if when is None:
            return Choice(query)
        return Choice(query._replace(board=Leaderboard.DAILIES), Mismatch.DAILIES_ADDED_UP)
    if board is Leaderboard.FORM:
        return Choice(query._replace(board=board), Mismatch.FORM_AS_IT_STANDS if when else None)
    unused = board is Leaderboard.STREAKS and (when or draw)
    return Choice(query._replace(board=board), Mismatch.STREAKS_AS_THEY_STAND if unused else None)
