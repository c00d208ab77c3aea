"""Races and who is in them."""

from dataclasses import fields, replace

from bot.facts.together import Race, Racer, Stage
from bot.store.accounts.namesakes import told_apart
from bot.store.database import Database, Sql
from bot.store.errors import reading_row
from bot.store.rows import from_row
from engine.deals import Deck, deck_text, read_deck

_COLUMNS = [field.name for field in fields(Race) if field.name != "id"]


async def add(tx: Sql, race: Race) -> Race:
    return replace(race, id=await tx.insert("races", {c: getattr(race, c) for c in _COLUMNS}))


async def update(tx: Sql, race: Race) -> None:
    # The host may have been erased since the race was read.
    await tx.run(
        """UPDATE races SET stage = ?, deadline = ?, notice = ?,
        host_id = (SELECT id FROM players WHERE id = ?) WHERE id = ?""",
        (race.stage, race.deadline, race.notice, race.host_id, race.id),
    )


async def set_deal(tx: Sql, race_id: int, deck: Deck, plan: str) -> None:
    values = (deck_text(deck), plan, race_id)
    await tx.run("UPDATE races SET deck = ?, plan = ? WHERE id = ?", values)


async def deal(sql: Sql, race_id: int) -> tuple[Deck, str]:
    """Load a race's deck, and the solver's moves that win it."""
    ((deck, plan),) = await sql.all("SELECT deck, plan FROM races WHERE id = ?", (race_id,))
    with reading_row("races", race_id):
        return read_deck(deck), plan


async def set_message(db: Database, race_id: int, message_id: int | None, reposted: bool) -> None:
    await db.write(
        "UPDATE races SET message_id = ?, reposted = reposted OR ? WHERE id = ?",
        (message_id, reposted, race_id),
    )


async def set_announced(db: Database, race_id: int) -> None:
    await db.write("UPDATE races SET announced = 1 WHERE id = ?", (race_id,))


async def load(sql: Sql, race_id: int) -> Race | None:
    rows = await sql.records(f"SELECT {', '.join(_COLUMNS)}, id FROM races WHERE id = ?", [race_id])
    with reading_row("races", race_id):
        return from_row(Race, rows[0]) if rows else None


async def racers(sql: Sql, race_id: int) -> list[Racer]:
    """List a race's racers in the order in which they joined."""
    rows = await sql.all(
        """SELECT r.player_id, name, replaces, game_id, outcome, ended_at + 0,
        coalesce(assisted + 0, 0), coalesce(own_home + 0, home + 0, 0),
        coalesce(own_score + 0, score + 0, 0),
        coalesce(moves + 0, 0), coalesce(seconds + 0, 0),
        (SELECT username FROM players WHERE id = r.player_id), has_left, own_score IS NOT NULL,
        (SELECT server_id FROM races WHERE id = r.race_id)
        FROM racers r LEFT JOIN games g ON g.id = game_id WHERE r.race_id = ? ORDER BY r.rowid""",
        (race_id,),
    )
    names = await told_apart(sql, rows[0][-1], {row[0]: row[1] for row in rows}) if rows else {}
    return [Racer(row[0], names[row[0]], *row[2:-1]) for row in rows]


async def join(tx: Sql, race_id: int, player_id: int, name: str, replaces: int) -> None:
    values = (race_id, player_id, name, replaces)
    await tx.run("INSERT INTO racers VALUES (?, ?, ?, ?, NULL, 0)", values)


async def leave(tx: Sql, race_id: int, player_id: int) -> None:
    await tx.run("DELETE FROM racers WHERE race_id = ? AND player_id = ?", (race_id, player_id))


async def drop_out(tx: Sql, race_id: int, player_id: int) -> None:
    """Mark a racer as having left, and keep them in the standings."""
    values = (race_id, player_id)
    await tx.run("UPDATE racers SET has_left = 1 WHERE race_id = ? AND player_id = ?", values)


async def seat(tx: Sql, race_id: int, player_id: int, game_id: int) -> None:
    await tx.run(
        "UPDATE racers SET game_id = ? WHERE race_id = ? AND player_id = ?",
        (game_id, race_id, player_id),
    )


async def unannounced(sql: Sql, due_by: float) -> list[int]:
    """Races with a deadline up to `due_by` whose public message is not final."""
    return await sql.column("SELECT id FROM races WHERE NOT announced AND deadline <= ?", (due_by,))


async def entered(sql: Sql, player_id: int, stage: Stage) -> list[int]:
    """The races at this stage in which a player has no board yet, the latest first."""
    return await sql.column(
        """SELECT id FROM racers JOIN races ON id = race_id
        WHERE player_id = ? AND game_id IS NULL AND NOT has_left AND stage = ? ORDER BY id DESC""",
        (player_id, stage),
    )


async def lobby_in(sql: Sql, channel_id: int, now: float) -> int | None:
    return await sql.number(
        """SELECT id FROM races
        WHERE NOT announced AND stage = 'lobby' AND channel_id = ? AND deadline > ?""",
        (channel_id, now),
    )
