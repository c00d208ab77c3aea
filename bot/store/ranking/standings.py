"""Keeping each server's boards in step with the results, so that reading one costs little.

`standings` has each player's own lines. A trigger copies them to `places` for each server that
lists the player. A line that differs by server is written here.
"""

from datetime import date

from bot.facts.ranking import Leaderboard, Line, Period, Query
from bot.store import progress
from bot.store.database import Row, Sql
from bot.store.ranking.lines import work_out

_RESULT = "SELECT DISTINCT board, draw, day, streak_day, hard, race_won FROM results"
_LINE = ", ".join("?" * len(Line._fields))


async def count_in(tx: Sql, player_id: int, game_id: int) -> None:
    """Bring up to date every line that a new or changed result is part of."""
    queries = boards_of(await tx.all(f"{_RESULT} WHERE game_id = ?", (game_id,)))
    await renew(tx, player_id, queries, game_id)


async def outdated_form(sql: Sql, server_id: int, query: Query) -> list[int]:
    """List a server's players whose line of Form rests on a daily that has grown too old."""
    return await sql.column(
        """SELECT player_id FROM places WHERE server_id = :server
        AND board = :board AND draw = :draw AND period = :period AND last_day < :day""",
        query.key | {"server": server_id, "day": str(query.day)},
    )


async def renew(tx: Sql, player_id: int, queries: list[Query], game_id: int = 0) -> None:
    """Work out a player's lines on these boards. If a game is the cause, name it."""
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
            if query.board is Leaderboard.STREAKS:
                await progress.award_streak(tx, player_id, line.best_streak, game_id or None)
        elif query.board is Leaderboard.FORM:  # the only kind of line that can lapse
            theirs = "player_id = :player AND board = :board AND draw = :draw AND period = :period"
            for table in ("standings", "places"):
                await tx.run(
                    f"DELETE FROM {table} WHERE {theirs}", query.key | {"player": player_id}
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
    for query in boards_of(differing):
        await _place(tx, server_id, player_id, query)


def boards_of(results: list[Row]) -> list[Query]:
    """Each board that any of these results is on, once."""
    queries = []
    for board, draw, text, streak_day, hard, race_won in results:
        day, daily = date.fromisoformat(text), board == Leaderboard.DAILIES
        if streak_day:
            queries.append(Query(Leaderboard.STREAKS, Period.ALL, draw, day))
        if board is None:
            continue
        totals = [Leaderboard(board)]
        if hard and not daily:
            totals.append(Leaderboard.HARD)
        if race_won:
            totals.append(Leaderboard.RACES)
        queries += [Query(total, period, draw, day) for total in totals for period in Period]
        if daily:
            queries.append(Query(Leaderboard.DAY, Period.ALL, draw, day))
            queries.append(Query(Leaderboard.FORM, Period.ALL, draw, day))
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
