"""The results that a server's admins have taken off its boards."""

from typing import NamedTuple

from bot.store.database import Sql
from bot.store.events import entries
from bot.store.ranking import standings


class Ranked(NamedTuple):
    game_id: int
    board: str
    draw: int
    day: str
    won: bool
    score: int
    race_won: bool  # in this server
    event: str | None = None  # its name; such a result has no board


async def ranked_results(sql: Sql, server_id: int, player_id: int, removed: bool) -> list[Ranked]:
    """A member's results that count here, or that were removed here; the latest first."""
    rows = await sql.all(
        """SELECT game_id, coalesce(board, ''), draw, day, won, score, race_server_id IS :server, (
            SELECT events.name FROM event_games JOIN events ON id = event_id
            WHERE game_id = results.game_id AND events.server_id = :server) AS event
        FROM members JOIN results USING (player_id)
        WHERE server_id = :server AND player_id = :player AND coalesce(board, event) IS NOT NULL
        AND :removed = (game_id IN (SELECT game_id FROM removals WHERE server_id = :server))
        ORDER BY game_id DESC""",
        {"server": server_id, "player": player_id, "removed": removed},
    )
    return [Ranked(*row) for row in rows]


async def set_removed(tx: Sql, server_id: int, player_id: int, game_id: int, on: bool) -> None:
    await tx.run(
        "INSERT OR IGNORE INTO removals VALUES (?, ?, ?)"
        if on
        else "DELETE FROM removals WHERE server_id = ? AND game_id = ? AND player_id = ?",
        (server_id, game_id, player_id),
    )
    await standings.relist(tx, server_id, player_id)
    await entries.recount(tx, game_id)


async def removed_counts(sql: Sql, server_id: int) -> list[tuple[str, int]]:
    """The name of each member with removed results, and how many; the latest game's first."""
    rows = await sql.all(
        """SELECT name, count(*) FROM removals JOIN members USING (server_id, player_id)
        WHERE server_id = ? GROUP BY player_id ORDER BY max(game_id) DESC""",
        (server_id,),
    )
    return [(row[0], row[1]) for row in rows]
