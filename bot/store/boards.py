"""Reading a server's boards. Each query starts from its members, so other servers cost nothing."""

from datetime import date
from typing import NamedTuple

from bot.store import results
from bot.store.database import Row, Sql
from bot.store.periods import ONE_DAY, Board, Period

# CROSS JOIN fixes the order of the loops: members outside.
_MEMBERS = """m.server_id = :server
    AND m.player_id NOT IN (SELECT player_id FROM bars WHERE server_id = :server)"""
_DAY_RESULTS = f"""members m CROSS JOIN results r INDEXED BY one_ranked_daily
    ON r.board = 'dailies' AND r.day = {{day}} AND r.draw {{draw}} AND r.player_id = m.player_id
    WHERE {_MEMBERS}
    AND r.game_id NOT IN (SELECT game_id FROM removals WHERE server_id = :server)"""
_DAY_COLUMNS = """CASE WHEN won THEN assisted ELSE 2 END, -score, moves,
    r.player_id, assisted, seconds"""


class Line(NamedTuple):
    """The shape of a board's rows. They sort best first, and the first three decide a place."""

    tier: int  # on a day's board: 0 won, 1 won assisted, 2 not won
    minus_points: float
    moves: int
    player_id: int
    assisted: int  # how many of the counted results were
    extra: int  # seconds on a day's board, the best streak on streaks, otherwise games counted


async def lines(
    sql: Sql, server_id: int, board: Board, draw: int, period: Period, day: date
) -> list[Row]:
    """Everyone on a board, unsorted, as plain tuples: there may be many thousands."""
    if board is Board.DAY:
        return await sql.all(
            f"SELECT {_DAY_COLUMNS} FROM {_DAY_RESULTS.format(day=':day', draw='= :draw')}",
            {"server": server_id, "day": day.isoformat(), "draw": draw},
        )
    since = ""
    if board is Board.STREAKS:
        draw, period, since = 0, Period.ALL, (day - ONE_DAY).isoformat()
    rows = await sql.all(
        f"""SELECT 0, -points, 0, s.player_id, assisted, games
        FROM members m CROSS JOIN standings s
        ON board = :board AND draw = :draw AND period = :period AND s.player_id = m.player_id
        WHERE {_MEMBERS} AND last_day >= :since""",
        {"server": server_id, "board": board, "draw": draw, "period": period.key(day)}
        | {"since": since},
    )
    # Totals hold for every server. The few that this one's admins changed are worked out anew.
    changed = set(
        await sql.column("SELECT player_id FROM removals WHERE server_id = ?", [server_id])
    )
    if not changed:
        return rows
    kept = [row for row in rows if row[3] not in changed]
    for player_id in changed.intersection(row[3] for row in rows):
        total = await results.total(sql, player_id, board, draw, period, day, server_id)
        if total and total.last_day >= since:
            kept.append((0, -total.points, 0, player_id, total.assisted, total.games))
    return kept


async def own_day_line(sql: Sql, player_id: int, draw: int, day: date) -> Line | None:
    row = await sql.one(
        f"""SELECT {_DAY_COLUMNS} FROM results r
        WHERE board = 'dailies' AND day = ? AND draw = ? AND player_id = ?""",
        (day.isoformat(), draw, player_id),
    )
    return Line(*row) if row else None


async def server_streak(sql: Sql, server_id: int, last_day: date) -> int:
    """Days in a row, up to `last_day`, on which someone here won a daily."""
    won = _DAY_RESULTS.format(day="run.day", draw="IN (1, 3)")
    count: int = await sql.value(
        f"""WITH RECURSIVE run (day) AS (
            SELECT :day UNION ALL
            SELECT date(day, '-1 day') FROM run WHERE EXISTS (SELECT 1 FROM {won} AND r.won))
        SELECT count(*) - 1 FROM run""",
        {"server": server_id, "day": last_day.isoformat()},
    )
    return count
