"""Events as they were set up, how far they have got, and the post that each still owes."""

from dataclasses import asdict
from typing import Any

from bot.facts.events import Event, EventPost, Terms
from bot.facts.servers import Pause
from bot.store.database import Database, Sql, Values
from bot.store.errors import reading_row
from bot.store.rows import from_row


def _read(row: dict[str, Any]) -> Event:
    with reading_row("events", row["id"]):
        trouble = Pause.read(row["trouble"]) if row["trouble"] else None
        return from_row(Event, row, terms=from_row(Terms, row), trouble=trouble)


async def _where(sql: Sql, condition: str, values: Values) -> list[Event]:
    zone = "(SELECT time_zone FROM servers WHERE servers.id = server_id) AS server_zone"
    rows = await sql.records(f"SELECT *, {zone} FROM events WHERE {condition}", values)
    return [_read(row) for row in rows]


async def add(tx: Sql, event: Event, secret: bytes) -> int:
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (event.server_id,))
    row = asdict(event)
    terms = row.pop("terms")
    del row["server_zone"]
    return await tx.insert("events", {**row, **terms, "id": None, "secret": secret})


async def load(sql: Sql, event_id: int) -> Event | None:
    return next(iter(await _where(sql, "id = ?", (event_id,))), None)


async def unclosed(sql: Sql, server_id: int) -> list[Event]:
    """List a server's events that are running or still to start, the first to end first."""
    condition = "server_id = ? AND closed = 0 AND NOT cancelled ORDER BY ends_at, id"
    return await _where(sql, condition, (server_id,))


async def past(sql: Sql, server_id: int, skip: int = 0, most: int = -1) -> list[Event]:
    """List a server's events that ran to their end, the latest first."""
    return await _where(
        sql,
        """server_id = ? AND closed = 1 AND NOT cancelled
        ORDER BY ends_at DESC, id DESC LIMIT ? OFFSET ?""",
        (server_id, most, skip),
    )


async def over(sql: Sql, server_id: int) -> list[Event]:
    """List a server's events that have closed or were cancelled, the latest first."""
    condition = "server_id = ? AND (closed OR cancelled) ORDER BY ends_at DESC, id DESC"
    return await _where(sql, condition, (server_id,))


async def entered_by(sql: Sql, player_id: int, closed: bool) -> list[Event]:
    """List the events that a player has entered, the last to end first."""
    return await _where(
        sql,
        """id IN (SELECT event_id FROM event_games WHERE player_id = ?)
        AND closed = ? AND NOT cancelled ORDER BY ends_at DESC""",
        (player_id, closed),
    )


async def to_close(sql: Sql, now: float) -> list[int]:
    return await sql.column("SELECT id FROM events WHERE NOT closed AND ends_at <= ?", (now,))


async def to_post(sql: Sql, now: float) -> list[int]:
    """List the events whose post is due. In a channel, endings go out before any other."""
    return await sql.column(
        """SELECT e.id FROM events e JOIN servers ON servers.id = server_id
        WHERE owed IS NOT NULL AND post_at <= :now AND removed_at IS NULL
        AND (closed OR NOT EXISTS (
            SELECT 1 FROM events WHERE server_id = e.server_id AND channel_id = e.channel_id
            AND ends_at <= :now AND (NOT closed OR owed IS NOT NULL)))""",
        {"now": now},
    )


async def cancel(tx: Sql, event_id: int, now: float) -> None:
    await tx.run(
        "UPDATE events SET cancelled = 1, repeat = NULL, ends_at = ? WHERE id = ?", (now, event_id)
    )


async def stop_repeating(tx: Sql, event: Event) -> None:
    """Stop an event's series, by changing whichever of its events is not yet closed."""
    await tx.run(
        """UPDATE events SET repeat = NULL
        WHERE server_id = ? AND closed = 0 AND first_start = ? AND name = ?""",
        (event.server_id, event.first_start, event.terms.name),
    )


async def owe(tx: Sql, event: Event, post: EventPost, at: float) -> None:
    """Replace the post that an event owes with another, which is due at the given time."""
    await tx.run(
        """UPDATE events SET owed = ?, post_at = ?, sending_since = NULL, trouble = NULL
        WHERE id = ?""",
        (post, at, event.id),
    )


async def close(tx: Sql, event: Event, owed: EventPost | None) -> None:
    await tx.run(
        """UPDATE events SET closed = 1, secret = x'', owed = ?, post_at = ends_at,
        sending_since = NULL WHERE id = ?""",
        (owed, event.id),
    )
    await tx.run("DELETE FROM event_attempts WHERE event_id = ?", (event.id,))
    await tx.run("DELETE FROM event_deals WHERE event_id = ?", (event.id,))


# The event may have closed while its announcement was on the way, and owe another post by now.
_STILL_OWED = "WHERE id = ? AND owed = ?"


async def set_sending(db: Database, event: Event, since: float | None) -> None:
    await db.write(
        f"UPDATE events SET sending_since = ? {_STILL_OWED}", (since, event.id, event.owed)
    )


async def settle_post(tx: Sql, event: Event, trouble: Pause | None) -> None:
    """Note that the owed post went out or, with `trouble`, that it never will."""
    await tx.run(
        f"UPDATE events SET owed = NULL, sending_since = NULL, trouble = ? {_STILL_OWED}",
        (trouble and trouble.stored, event.id, event.owed),
    )


async def put_off_post(db: Database, event: Event, trouble: Pause, until: float) -> None:
    await db.write(
        f"UPDATE events SET trouble = ?, post_at = ? {_STILL_OWED}",
        (trouble.stored, until, event.id, event.owed),
    )
