"""A line of a board, and working it out from a player's results."""

from datetime import date
from typing import NamedTuple

from bot.store.database import Sql
from bot.store.ranking.order import merit
from bot.store.ranking.periods import BY_SCORE, STREAK_GAP, Leaderboard, Period

_THEIRS = """results INDEXED BY results_by_player WHERE player_id = :player
    AND NOT EXISTS (
        SELECT 1 FROM removals WHERE server_id = :server AND game_id = results.game_id)"""


class Line(NamedTuple):
    """It begins with its Merit, so lines sort best first."""

    tier: int
    negated_points: float
    moves: int
    player_id: int
    counted: int  # how many results the points come from
    assisted: int = 0  # how many of those were
    seconds: int = 0  # on a day's board
    best_streak: int = 0
    last_day: str = ""  # of a streak

    @property
    def points(self) -> float:
        """A day of a streak and a race win are a point each."""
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
        period = (
            self.day.isoformat() if self.board is Leaderboard.DAY else self.period.key(self.day)
        )
        return {"board": self.board, "draw": self.draw, "period": period}


async def work_out(sql: Sql, server_id: int | None, player_id: int, query: Query) -> Line | None:
    """From the results that count in a server, or with none from all of them."""
    if query.board is Leaderboard.DAY:
        return await _day(sql, server_id, player_id, query)
    if query.board is Leaderboard.STREAKS:
        return await _streak(sql, server_id, player_id)
    return await _total(sql, server_id, player_id, query)


async def _day(sql: Sql, server_id: int | None, player_id: int, query: Query) -> Line | None:
    row = await sql.one(
        f"""SELECT won, assisted, score, moves, seconds FROM {_THEIRS}
        AND board = 'dailies' AND draw = :draw AND day = :day""",
        {"player": player_id, "server": server_id, "draw": query.draw, "day": str(query.day)},
    )
    if row is None:
        return None
    won, assisted, score, moves, seconds = row
    return Line(*merit(won, assisted, score, moves), player_id, 1, assisted, seconds)


async def _total(sql: Sql, server_id: int | None, player_id: int, query: Query) -> Line | None:
    points, which = "score / (1.0 + assisted)", "board = 'free'"
    if query.board is Leaderboard.DAILIES:
        which = "board = 'dailies'"
    elif query.board is Leaderboard.HARD:
        which += " AND hard"
    elif query.board is Leaderboard.RACES:
        points = "1"
        which += " AND race_won" if server_id is None else " AND race_server_id = :server"
    first, last = query.period.span(query.day)
    [(total, counted, assisted)] = await sql.all(
        f"""SELECT sum(points), count(*), sum(assisted) FROM (
            SELECT {points} AS points, assisted FROM {_THEIRS}
            AND {which} AND draw = :draw AND day BETWEEN :first AND :last
            ORDER BY points DESC, assisted LIMIT :best)""",
        {
            "player": player_id,
            "server": server_id,
            "draw": query.draw,
            "first": first.isoformat(),
            "last": last.isoformat(),
            "best": query.best_scores or -1,
        },
    )
    return _by_points(player_id, total, counted)._replace(assisted=assisted) if counted else None


async def _streak(sql: Sql, server_id: int | None, player_id: int) -> Line | None:
    days = await sql.column(
        f"SELECT DISTINCT day FROM {_THEIRS} AND board = 'dailies' AND won ORDER BY day",
        {"player": player_id, "server": server_id},
    )
    if not days:
        return None
    run = longest = 0
    previous = date.min
    for day in map(date.fromisoformat, days):
        run = run + 1 if day - previous <= STREAK_GAP else 1
        longest, previous = max(longest, run), day
    return _by_points(player_id, run, run)._replace(best_streak=longest, last_day=days[-1])


def _by_points(player_id: int, points: float, counted: int) -> Line:
    """Nothing but the points decides its place."""
    return Line(*merit(won=True, assisted=False, score=points, moves=0), player_id, counted)
