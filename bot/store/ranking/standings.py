"""Keeping each server's boards in step with the results, so that reading one costs little.

`standings` has each player's own lines. A trigger copies them to `places` for each server that
lists the player. A line that differs by server is written here.
"""

from datetime import date

from bot.store.database import Row, Sql
from bot.store.ranking.lines import Line, Query, work_out
from bot.store.ranking.periods import Leaderboard, Period

_RESULT = "SELECT DISTINCT board, draw, day, won, hard, race_won FROM results"
_LINE = ", ".join("?" * len(Line._fields))


async def count_in(tx: Sql, player_id: int, game_id: int) -> None:
    """Bring up to date every line that a new or changed result is part of."""
    queries = _boards_of(await tx.all(f"{_RESULT} WHERE game_id = ?", (game_id,)))
    differing = await tx.column(
        """SELECT server_id FROM listed l WHERE player_id = :player AND (
            EXISTS (SELECT 1 FROM removals WHERE server_id = l.server_id AND player_id = :player)
            OR server_id = (SELECT race_server_id FROM results WHERE game_id = :game))""",
        {"player": player_id, "game": game_id},
    )
    for query in queries:
        if line := await work_out(tx, None, player_id, query):
            await tx.run(
                f"INSERT OR REPLACE INTO standings VALUES (?, ?, ?, {_LINE})",
                (*query.key.values(), *line),
            )
        for server_id in differing:
            await _place(tx, server_id, player_id, query)


async def relist(tx: Sql, server_id: int, player_id: int) -> None:
    """Rebuild a player's lines in one server: they came or went, or its admins decided."""
    values = {"server": server_id, "player": player_id}
    theirs = "WHERE server_id = :server AND player_id = :player"
    await tx.run(f"DELETE FROM places {theirs}", values)
    if not await tx.one(f"SELECT 1 FROM listed {theirs}", values):
        return
    await tx.run(
        """INSERT INTO places SELECT :server, * FROM standings
        WHERE player_id = :player AND board != 'races'""",
        values,
    )
    differing = await tx.all(
        f"""{_RESULT} WHERE game_id IN (SELECT game_id FROM removals {theirs})
        UNION {_RESULT} WHERE race_server_id = :server AND player_id = :player""",
        values,
    )
    for query in _boards_of(differing):
        await _place(tx, server_id, player_id, query)


def _boards_of(results: list[Row]) -> list[Query]:
    """Each board that any of these results is on, once."""
    queries = []
    for board, draw, text, won, hard, race_won in results:
        if board is None:
            continue
        day, daily = date.fromisoformat(text), board == Leaderboard.DAILIES
        totals = [Leaderboard(board)]
        if hard and not daily:
            totals.append(Leaderboard.HARD)
        if race_won:
            totals.append(Leaderboard.RACES)
        queries += [Query(total, period, draw, day) for total in totals for period in Period]
        if daily:
            queries.append(Query(Leaderboard.DAY, Period.ALL, draw, day))
        if daily and won:
            queries.append(Query(Leaderboard.STREAKS, Period.ALL, draw, day))
    return [*{tuple(query.key.values()): query for query in queries}.values()]


async def _place(tx: Sql, server_id: int, player_id: int, query: Query) -> None:
    key = query.key.values()
    await tx.run(
        """DELETE FROM places
        WHERE server_id = ? AND board = ? AND draw = ? AND period = ? AND player_id = ?""",
        (server_id, *key, player_id),
    )
    if line := await work_out(tx, server_id, player_id, query):
        await tx.run(f"INSERT INTO places VALUES (?, ?, ?, ?, {_LINE})", (server_id, *key, *line))
