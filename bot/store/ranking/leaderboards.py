"""Reading a server's boards. Each is stored in order and apart from every other server's."""

from datetime import date

from bot.facts.ranking import STREAK_GAP, Leaderboard, Line, Merit, Query, streak_floor
from bot.store.database import Sql

_LINE, _MERIT = ", ".join(Line._fields), ", ".join(Merit._fields)
_BOARD = "board = :board AND draw = :draw AND period = :period"
_PLACES = f"places WHERE server_id = :server AND {_BOARD} AND last_day >= :since"
_ORDER = f"ORDER BY {_MERIT}, player_id"


def _values(server_id: int, query: Query) -> dict[str, object]:
    since = streak_floor(query.day) if query.board is Leaderboard.STREAKS else ""
    return query.key | {"server": server_id, "since": since}


async def size(sql: Sql, server_id: int, query: Query) -> tuple[int, int]:
    """Count a leaderboard's players, and its medallists: those in the top three with points."""
    values = _values(server_id, query)
    players = await sql.value(f"SELECT count(*) FROM {_PLACES}", values)
    if not players:
        return 0, 0
    third = f"SELECT {_MERIT} FROM {_PLACES} {_ORDER} LIMIT 1 OFFSET 2"
    placed = f"AND ({_MERIT}) <= ({third})" if players > 3 else ""
    medals = await sql.value(
        f"SELECT count(*) FROM {_PLACES} AND negated_points < 0 {placed}", values
    )
    return players, medals


async def lines(
    sql: Sql, server_id: int, query: Query, skip: int, most: int
) -> list[tuple[int, Line]]:
    """Part of a board, best first, with each line's place."""
    values = _values(server_id, query) | {"most": most, "skip": skip}
    rows = await sql.all(f"SELECT {_LINE} FROM {_PLACES} {_ORDER} LIMIT :most OFFSET :skip", values)
    placed: list[tuple[int, Line]] = []
    for number, line in enumerate(map(Line._make, rows), skip + 1):
        if placed and placed[-1][1].merit == line.merit:
            number = placed[-1][0]
        elif skip and not placed:  # a shared place may have begun on an earlier page
            number = await _place(sql, values, line)
        placed.append((number, line))
    return placed


async def line_of(sql: Sql, server_id: int, query: Query, player_id: int) -> list[tuple[int, Line]]:
    """A player's place and line, or nothing."""
    values = _values(server_id, query) | {"player": player_id}
    rows = await sql.all(f"SELECT {_LINE} FROM {_PLACES} AND player_id = :player", values)
    return [(await _place(sql, values, line), line) for line in map(Line._make, rows)]


async def _place(sql: Sql, values: dict[str, object], line: Line) -> int:
    return await _count(sql, values, "<", line, Merit._fields) + 1


async def around(sql: Sql, server_id: int, query: Query, line: Line) -> list[tuple[int, Line]]:
    """List a line of a board with the ones just above and below it, each with its place."""
    above = await _count(sql, _values(server_id, query), "<", line, (*Merit._fields, "player_id"))
    return await lines(sql, server_id, query, max(above - 1, 0), 3 if above else 2)


async def count_behind(sql: Sql, server_id: int, query: Query, line: Line) -> int:
    return await _count(sql, _values(server_id, query), ">", line, Merit._fields)


async def _count(
    sql: Sql, values: dict[str, object], sign: str, line: Line, by: tuple[str, ...]
) -> int:
    """Count the lines that come before or after one, going by these fields."""
    ours = ", ".join(f":{name}" for name in by)
    statement = f"SELECT count(*) FROM {_PLACES} AND ({', '.join(by)}) {sign} ({ours})"
    return int(await sql.value(statement, values | line._asdict()))


async def own_line(sql: Sql, player_id: int, query: Query) -> Line | None:
    """A line of a player's own record, which no admin can change."""
    row = await sql.one(
        f"SELECT {_LINE} FROM standings WHERE {_BOARD} AND player_id = :player",
        query.key | {"player": player_id},
    )
    return Line(*row) if row else None


async def server_streak(sql: Sql, server_id: int, last_day: date) -> int:
    """Days on which someone here won a daily, as the streak stands once `last_day` is over.

    Wins in practice count. So do those who have left since, or their going would shorten it.
    """
    count: int = await sql.value(
        """WITH RECURSIVE run (next, missed) AS (
            SELECT :day, 0 UNION ALL
            SELECT date(next, '-1 day'), CASE WHEN EXISTS (
                SELECT 1 FROM places WHERE server_id = :server AND board = 'day'
                AND draw IN (1, 3) AND period = next AND stars
            ) THEN 0 WHEN EXISTS (
                SELECT 1 FROM members CROSS JOIN results INDEXED BY streak_days USING (player_id)
                WHERE server_id = :server AND streak_day = next
                AND player_id NOT IN (SELECT player_id FROM bars WHERE server_id = :server)
                AND game_id NOT IN (SELECT game_id FROM removals WHERE server_id = :server)
            ) THEN 0 ELSE missed + 1 END
            FROM run WHERE missed < :gap)
        SELECT count(*) - 1 FROM run WHERE missed = 0""",
        {
            "server": server_id,
            "day": last_day.isoformat(),
            "gap": STREAK_GAP.days,
        },
    )
    return count
