"""Keeping each server's boards in step with the results, so that reading one costs little."""

from datetime import date
from typing import NamedTuple

from bot.store.database import Sql
from bot.store.ranking.periods import BY_SCORE, ONE_DAY, Leaderboard, Period

_NOT_REMOVED = "game_id NOT IN (SELECT game_id FROM removals WHERE server_id = :server)"


class Line(NamedTuple):
    """A row of a board. Rows sort best first, and the first three fields decide a place."""

    tier: int  # on a day's board: 0 won, 1 won assisted, 2 not won
    minus_points: float  # on streaks and race wins: minus their number
    moves: int
    player_id: int
    assisted: int  # how many of the counted results were
    extra: int  # seconds on a day's board, the best streak on streaks, otherwise games counted

    @property
    def points(self) -> float:
        return abs(self.minus_points)

    @property
    def seconds(self) -> int:
        return self.extra

    @property
    def counted(self) -> int:
        return self.extra

    @property
    def best_streak(self) -> int:
        return self.extra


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


class _Total(NamedTuple):
    """For streaks: the latest run of days, and the longest."""

    points: float
    games: int
    assisted: int
    last_day: str = ""


async def count_in(tx: Sql, game_id: int) -> None:
    """Bring up to date every total that a new or changed result is part of."""
    player_id, queries = await _boards_of(tx, game_id)
    strict = await tx.column(
        "SELECT DISTINCT server_id FROM listed JOIN removals USING (server_id, player_id) "
        "WHERE player_id = ?",
        (player_id,),
    )
    for query in (query for query in queries if query.board is not Leaderboard.DAY):
        if total := await _total(tx, None, player_id, query):
            await tx.run(
                "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (*query.key.values(), player_id, *total),
            )
        for server_id in strict:
            await _correct(tx, server_id, player_id, query)


async def relist(tx: Sql, server_id: int, player_id: int) -> None:
    """Rebuild a player's lines in one server, after a decision of its admins."""
    values = {"server": server_id, "player": player_id}
    theirs = "WHERE server_id = :server AND player_id = :player"
    await tx.run(f"DELETE FROM places {theirs}", values)
    if await tx.one(f"SELECT 1 FROM listed {theirs}", values):
        await tx.run(
            "INSERT INTO places SELECT :server, * FROM own_lines WHERE player_id = :player", values
        )
        for game_id in await tx.column(f"SELECT game_id FROM removals {theirs}", values):
            for query in (await _boards_of(tx, game_id))[1]:
                await _correct(tx, server_id, player_id, query)


async def _boards_of(sql: Sql, game_id: int) -> tuple[int, list[Query]]:
    row = await sql.one(
        """SELECT player_id, board, draw, day, won, race_won FROM results
        WHERE game_id = ? AND board IS NOT NULL""",
        (game_id,),
    )
    if row is None:
        return 0, []
    player_id, board, draw, day, won, race_won = row
    kinds = [(Leaderboard(board), period) for period in Period]
    if board == Leaderboard.DAILIES:
        kinds += [(Leaderboard.DAY, Period.ALL)] + [(Leaderboard.STREAKS, Period.ALL)] * won
    if race_won:
        kinds += [(Leaderboard.RACES, period) for period in Period]
    return player_id, [Query(*kind, draw, date.fromisoformat(day)) for kind in kinds]


async def _correct(tx: Sql, server_id: int, player_id: int, query: Query) -> None:
    """Take what a server has removed out of one line. A day's line is its one result, and goes."""
    key = query.key.values()
    await tx.run(
        """DELETE FROM places
        WHERE server_id = ? AND board = ? AND draw = ? AND period = ? AND player_id = ?""",
        (server_id, *key, player_id),
    )
    if query.board is not Leaderboard.DAY and (
        total := await _total(tx, server_id, player_id, query)
    ):
        line = Line(0, -total.points, 0, player_id, total.assisted, total.games)
        await tx.run(
            "INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (server_id, *key, *line, total.last_day),
        )


async def _total(sql: Sql, server_id: int | None, player_id: int, query: Query) -> _Total | None:
    """Work a standing out from the results, less those that the server has removed."""
    board, period, draw, day = query
    if board is Leaderboard.STREAKS:
        return await _streak(sql, server_id, player_id)
    races = board is Leaderboard.RACES
    first, last = period.span(day)
    row = await sql.one(
        f"""SELECT sum(points), count(*), sum(assisted) FROM (
            SELECT CASE WHEN :races THEN 1 ELSE score / (1.0 + assisted) END AS points, assisted
            FROM results INDEXED BY results_by_player
            WHERE player_id = :player AND board = :board AND draw = :draw
                AND day BETWEEN :first AND :last AND race_won >= :races AND {_NOT_REMOVED}
            ORDER BY points DESC, assisted LIMIT :best)""",
        {
            "player": player_id,
            "board": Leaderboard.FREE if races else board,
            "draw": draw,
            "first": first.isoformat(),
            "last": last.isoformat(),
            "races": races,
            "best": -1 if races else period.best,
            "server": server_id,
        },
    )
    return _Total(*row) if row and row[1] else None


async def _streak(sql: Sql, server_id: int | None, player_id: int) -> _Total | None:
    days = await sql.column(
        f"""SELECT DISTINCT day FROM results INDEXED BY results_by_player
        WHERE player_id = :player AND board = 'dailies' AND won AND {_NOT_REMOVED} ORDER BY day""",
        {"player": player_id, "server": server_id},
    )
    run = longest = 0
    previous = date.min
    for day in map(date.fromisoformat, days):
        run = run + 1 if day - previous == ONE_DAY else 1
        longest, previous = max(longest, run), day
    return _Total(run, longest, 0, days[-1]) if days else None
