"""The results that a server's admins have taken off its boards."""

from bot.facts.ranking import Excluded, Leaderboard, Query, Ranked, streak_floor
from bot.store.accounts.namesakes import told_apart
from bot.store.accounts.players import names
from bot.store.database import Sql
from bot.store.events import entries
from bot.store.ranking import bars, standings


async def ranked_results(
    sql: Sql, server_id: int, player_id: int, removed: bool | None
) -> list[Ranked]:
    """List a member's results here, the last to end first: removed, not removed, or both."""
    rows = await sql.all(
        """SELECT r.game_id, coalesce(board, ''), r.draw, r.day, won,
            coalesce(r.own_score, r.score),
            r.game_id IN (SELECT game_id FROM removals WHERE server_id = :server) AS removed,
            (SELECT stage FROM races WHERE id = g.race_id), race_won, e.name, number
        FROM members m JOIN results r USING (player_id) CROSS JOIN games g ON g.id = r.game_id
        LEFT JOIN event_games eg ON eg.game_id = r.game_id
        LEFT JOIN events e ON e.id = event_id AND e.server_id = :server
        WHERE m.server_id = :server AND m.player_id = :player
            AND coalesce(board, e.name) IS NOT NULL AND removed = coalesce(:removed, removed)
        ORDER BY g.ended_at DESC, g.id DESC""",
        {"server": server_id, "player": player_id, "removed": removed},
    )
    name = (await names(sql, server_id, [player_id])).get(player_id, "")
    return [Ranked(name, *row) for row in rows]


async def set_removed(tx: Sql, server_id: int, player_id: int, game_id: int, on: bool) -> None:
    await tx.run(
        "INSERT OR IGNORE INTO removals VALUES (?, ?, ?)"
        if on
        else "DELETE FROM removals WHERE server_id = ? AND game_id = ? AND player_id = ?",
        (server_id, game_id, player_id),
    )
    await standings.relist(tx, server_id, player_id)
    await entries.recount(tx, game_id)


async def exclusion(
    sql: Sql, server_id: int | None, player_id: int, game_id: int
) -> Excluded | None:
    """Find out whether a result is kept off a server's boards, or off its own event's."""
    events_own = "SELECT server_id FROM event_games JOIN events ON id = event_id WHERE game_id = ?"
    server_id = await sql.number(events_own, (game_id,)) or server_id
    if server_id is None:
        return None
    if await bars.is_barred(sql, server_id, player_id):
        return Excluded.BARRED
    removal = "SELECT 1 FROM removals WHERE server_id = ? AND game_id = ?"
    return Excluded.REMOVED if await sql.one(removal, (server_id, game_id)) else None


async def removed_from(sql: Sql, server_id: int, player_id: int, query: Query) -> bool:
    """Whether a removed result of this player's would be on this board."""
    since = streak_floor(query.day) if query.board is Leaderboard.STREAKS else ""
    removed = await sql.all(
        """SELECT board, draw, day, streak_day, hard, race_server_id IS server_id
        FROM removals JOIN results USING (game_id, player_id)
        WHERE server_id = ? AND player_id = ? AND day >= ?""",
        (server_id, player_id, since),
    )
    return any(board.key == query.key for board in standings.boards_of(removed))


async def removed_deals(sql: Sql, server_id: int, event_id: int, player_id: int) -> list[int]:
    """List, by number, the deals of an event in which this player's result was removed."""
    return await sql.column(
        """SELECT number FROM event_games JOIN removals USING (game_id, player_id)
        WHERE server_id = ? AND event_id = ? AND player_id = ? ORDER BY number""",
        (server_id, event_id, player_id),
    )


async def removed_counts(sql: Sql, server_id: int) -> list[tuple[str, int]]:
    """The name of each member with removed results, and how many; the latest game's first."""
    rows = await sql.all(
        """SELECT player_id, name, count(*) FROM removals JOIN members USING (server_id, player_id)
        WHERE server_id = ? GROUP BY player_id ORDER BY max(game_id) DESC""",
        (server_id,),
    )
    names = await told_apart(sql, server_id, {row[0]: row[1] for row in rows})
    return [(names[row[0]], row[2]) for row in rows]
