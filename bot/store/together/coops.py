"""Co-op games: where they are, whose turn it is, and who made each tap."""

from bot.facts.together import Coop, Share
from bot.store.accounts import players
from bot.store.database import Database, Sql

_UNLESS_ERASED = "(SELECT id FROM players WHERE id = ?)"


async def add(
    tx: Sql, game_id: int, server_id: int, channel_id: int, starter_id: int, turns: bool, now: float
) -> None:
    await tx.run(
        "INSERT INTO coops VALUES (?, ?, ?, NULL, ?, ?, ?, ?)",
        (game_id, server_id, channel_id, starter_id, turns, starter_id, now),
    )
    await set_seated(tx, game_id, starter_id, True)


async def load(sql: Sql, game_id: int, taps: int, over: bool) -> Coop | None:
    found = await sql.records(
        """SELECT game_id, server_id, channel_id, message_id,
        coalesce(
            starter_id,
            (SELECT player_id FROM coop_seats s WHERE s.game_id = c.game_id ORDER BY rowid),
            (SELECT player_id FROM coop_taps t WHERE t.game_id = c.game_id ORDER BY number)
        ) AS starter_id,
        turns, turn_of, turn_since,
        (SELECT player_id FROM coop_taps t WHERE t.game_id = c.game_id AND number = ?) AS last_mover
        FROM coops c WHERE game_id = ?""",
        (taps, game_id),
    )
    if not found:
        return None
    row = found[0] | {"turns": bool(found[0]["turns"])}
    seats, shares = [], []
    if row["turns"]:
        seats = await sql.column(
            "SELECT player_id FROM coop_seats WHERE game_id = ? ORDER BY rowid", (game_id,)
        )
    if over:
        rows = await sql.all(
            """SELECT player_id, sum(moves), sum(home), sum(turned) FROM coop_taps
            WHERE game_id = ? AND number <= ? GROUP BY player_id ORDER BY 2 DESC, 3 DESC""",
            (game_id, taps),
        )
        shares = [Share(*share) for share in rows]
    named = {row["starter_id"], row["last_mover"], *seats, *(one.player_id for one in shares[:25])}
    names = await players.names(sql, row["server_id"], named - {None})
    return Coop(**row, seats=seats, shares=shares, names=names)


async def open_in(sql: Sql, channel_id: int) -> int | None:
    return await sql.number(
        """SELECT game_id FROM coops CROSS JOIN games ON id = game_id
        WHERE channel_id = ? AND outcome IS NULL""",
        (channel_id,),
    )


async def taking_turns(sql: Sql, since: float) -> list[tuple[int, float, int]]:
    """Open games with a turn begun after `since`: their id, its start, and their seats."""
    rows = await sql.all(
        """SELECT game_id, turn_since, (SELECT count(*) FROM coop_seats s WHERE s.game_id = id)
        FROM coops CROSS JOIN games ON id = game_id
        WHERE turns AND turn_since > ? AND message_id IS NOT NULL AND outcome IS NULL""",
        (since,),
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def set_message(db: Database, game_id: int, message_id: int | None) -> None:
    await db.write("UPDATE coops SET message_id = ? WHERE game_id = ?", (message_id, game_id))


async def set_seated(tx: Sql, game_id: int, player_id: int, seated: bool) -> None:
    await tx.run(
        "INSERT OR IGNORE INTO coop_seats VALUES (?, ?)"
        if seated
        else "DELETE FROM coop_seats WHERE game_id = ? AND player_id = ?",
        (game_id, player_id),
    )


async def set_turn(tx: Sql, game_id: int, player_id: int | None, now: float) -> None:
    await tx.run(
        f"UPDATE coops SET turn_of = {_UNLESS_ERASED}, turn_since = ? WHERE game_id = ?",
        (player_id, now, game_id),
    )


async def set_starter(tx: Sql, game_id: int, player_id: int | None) -> None:
    await tx.run(
        f"UPDATE coops SET starter_id = {_UNLESS_ERASED} WHERE game_id = ?", (player_id, game_id)
    )


async def credit(tx: Sql, game_id: int, number: int, share: Share) -> None:
    """Note who made tap `number`. Later ones were undone, and can no longer be redone."""
    await tx.run("DELETE FROM coop_taps WHERE game_id = ? AND number >= ?", (game_id, number))
    await tx.run("INSERT INTO coop_taps VALUES (?, ?, ?, ?, ?, ?)", (game_id, number, *share))
