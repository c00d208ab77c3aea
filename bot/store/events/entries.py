"""Each entrant's attempts and games, and their totals."""

import hmac
from collections import defaultdict

from bot.store.database import Sql

_NOT_REMOVED = """NOT EXISTS (
    SELECT 1 FROM removals WHERE server_id = events.server_id AND game_id = g.game_id)"""
_COUNTED = f"""event_games g JOIN events ON events.id = event_id JOIN results r USING (game_id)
    WHERE {_NOT_REMOVED}"""


async def begun(sql: Sql, event_id: int, player_id: int) -> int:
    """How many deals they have begun, even if they have erased their data since."""
    found = await sql.value(
        "SELECT begun FROM event_attempts WHERE event_id = ? AND mark = ?",
        (event_id, await _mark(sql, event_id, player_id)),
    )
    return int(found or 0)


async def begin(
    tx: Sql, event_id: int, player_id: int, game_id: int, number: int, par: int | None
) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO event_attempts VALUES (?, ?, ?)",
        (event_id, await _mark(tx, event_id, player_id), number),
    )
    await tx.run(
        "INSERT INTO event_games VALUES (?, ?, ?, ?, ?, NULL)",
        (game_id, event_id, player_id, number, par),
    )


async def has_entered(sql: Sql, event_id: int, player_id: int) -> bool:
    return bool(
        await sql.one(
            "SELECT 1 FROM event_games WHERE event_id = ? AND player_id = ?", (event_id, player_id)
        )
    )


async def any_finished(sql: Sql, event_id: int) -> bool:
    """Whether anyone has finished a deal, even if that result was removed or its player barred."""
    finished = "SELECT 1 FROM event_games WHERE event_id = ? AND points IS NOT NULL LIMIT 1"
    return bool(await sql.one(finished, (event_id,)))


async def set_points(tx: Sql, game_id: int, points: int) -> None:
    await tx.run("UPDATE event_games SET points = ? WHERE game_id = ?", (points, game_id))
    await recount(tx, game_id)


async def recount(tx: Sql, game_id: int) -> None:
    """Work out afresh the totals that this game is part of, if it is an event's."""
    whose = await tx.one("SELECT event_id, player_id FROM event_games WHERE game_id = ?", [game_id])
    if whose is None:
        return
    await tx.run("DELETE FROM entrants WHERE event_id = ? AND player_id = ?", whose)
    await tx.run(
        f"""INSERT INTO entrants
        SELECT event_id, g.player_id, -sum(points), -sum(won), sum(coalesce(own_moves, moves)),
            count(*)
        FROM {_COUNTED} AND event_id = ? AND g.player_id = ? GROUP BY event_id""",
        whose,
    )


async def points_by_deal(snapshot: Sql, event_id: int) -> defaultdict[int, dict[int, int]]:
    """The points that count in an event, by player and then by the deal's number."""
    found: defaultdict[int, dict[int, int]] = defaultdict(dict)
    counted = f"SELECT g.player_id, number, points FROM {_COUNTED} AND event_id = ?"
    async for rows in snapshot.batches(counted, (event_id,)):
        for row in rows:
            found[row["player_id"]][row["number"]] = row["points"]
    return found


async def open_games(sql: Sql, event_id: int, player_id: int | None = None) -> list[int]:
    whose = "" if player_id is None else "AND g.player_id = :player"
    return await sql.column(
        f"""SELECT game_id FROM event_games g CROSS JOIN games ON id = game_id
        WHERE event_id = :event {whose} AND points IS NULL AND outcome IS NULL""",
        {"event": event_id, "player": player_id},
    )


async def secret_games(sql: Sql, player_id: int) -> list[int]:
    """A player's games in events that have not closed."""
    return await sql.column(
        """SELECT game_id FROM event_games JOIN events ON id = event_id
        WHERE player_id = ? AND NOT closed""",
        (player_id,),
    )


async def _mark(sql: Sql, event_id: int, player_id: int) -> bytes:
    secret = await sql.value("SELECT secret FROM events WHERE id = ?", (event_id,))
    return hmac.digest(secret or b"", str(player_id).encode(), "sha256")
