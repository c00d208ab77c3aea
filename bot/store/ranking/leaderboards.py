"""Reading a server's boards. Each is stored in order and apart from every other server's."""

from datetime import date

from bot.store.database import Sql
from bot.store.ranking.periods import ONE_DAY, Leaderboard
from bot.store.ranking.standings import Line, Query

_LINE = ", ".join(Line._fields)
_BOARD = """server_id = :server AND board = :board AND draw = :draw AND period = :period
    AND last_day >= :since"""
_ORDER = "ORDER BY tier, minus_points, moves, player_id"


def _values(server_id: int, query: Query) -> dict[str, object]:
    # A streak stands until a whole day has gone by without a win.
    since = (query.day - ONE_DAY).isoformat() if query.board is Leaderboard.STREAKS else ""
    return query.key | {"server": server_id, "since": since}


async def size(sql: Sql, server_id: int, query: Query) -> tuple[int, int]:
    """How many are on a board, and how many have a point and one of its first three places."""
    values = _values(server_id, query)
    players = await sql.value(f"SELECT count(*) FROM places WHERE {_BOARD}", values)
    third = f"SELECT tier, minus_points, moves FROM places WHERE {_BOARD} {_ORDER} LIMIT 1 OFFSET 2"
    placed = f"AND (tier, minus_points, moves) <= ({third})" if players > 3 else ""
    medals = await sql.value(
        f"SELECT count(*) FROM places WHERE {_BOARD} AND minus_points < 0 {placed}", values
    )
    return players, medals


async def lines(
    sql: Sql, server_id: int, query: Query, skip: int, most: int
) -> list[tuple[int, Line]]:
    """Part of a board, best first, with each line's place."""
    values = _values(server_id, query) | {"most": most, "skip": skip}
    rows = await sql.all(
        f"SELECT {_LINE} FROM places WHERE {_BOARD} {_ORDER} LIMIT :most OFFSET :skip", values
    )
    placed: list[tuple[int, Line]] = []
    for number, line in enumerate(map(Line._make, rows), skip + 1):
        if placed and placed[-1][1][:3] == line[:3]:
            number = placed[-1][0]
        elif skip and not placed:  # a shared place may have begun on an earlier page
            number = await _place(sql, values, line)
        placed.append((number, line))
    return placed


async def line_of(sql: Sql, server_id: int, query: Query, player_id: int) -> list[tuple[int, Line]]:
    """A player's place and line, or nothing."""
    values = _values(server_id, query) | {"player": player_id}
    rows = await sql.all(
        f"SELECT {_LINE} FROM places WHERE {_BOARD} AND player_id = :player", values
    )
    return [(await _place(sql, values, line), line) for line in map(Line._make, rows)]


async def _place(sql: Sql, values: dict[str, object], line: Line) -> int:
    ahead: int = await sql.value(
        f"""SELECT count(*) FROM places WHERE {_BOARD}
        AND (tier, minus_points, moves) < (:tier, :minus_points, :moves)""",
        values | line._asdict(),
    )
    return ahead + 1


async def own_line(sql: Sql, player_id: int, query: Query) -> Line | None:
    """A line of a player's own record, which no admin can change."""
    row = await sql.one(
        f"""SELECT {_LINE} FROM own_lines
        WHERE board = :board AND draw = :draw AND period = :period AND player_id = :player""",
        query.key | {"player": player_id},
    )
    return Line(*row) if row else None


async def server_streak(sql: Sql, server_id: int, last_day: date) -> int:
    """Days in a row, up to `last_day`, on which someone here won a daily."""
    count: int = await sql.value(
        """WITH RECURSIVE run (day) AS (
            SELECT :day UNION ALL
            SELECT date(day, '-1 day') FROM run WHERE EXISTS (
                SELECT 1 FROM places WHERE server_id = :server AND board = 'day'
                AND draw IN (1, 3) AND period = run.day AND tier < 2))
        SELECT count(*) - 1 FROM run""",
        {"server": server_id, "day": last_day.isoformat()},
    )
    return count
