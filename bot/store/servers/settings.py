"""Servers: their daily post, their language, and whether the bot is still in them."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from bot.facts.servers import Pause, Server
from bot.store.database import Database, Sql
from bot.store.errors import reading_row

_SELECT = f"SELECT {', '.join(Server._fields)} FROM servers"


def _read(row: Sequence[Any]) -> Server:
    server_id, channel_id, hour, paused, *rest = row
    if paused is not None:
        with reading_row("servers", server_id):
            paused = Pause.read(paused)
    return Server(server_id, channel_id, hour, paused, *rest)


async def load(sql: Sql, server_id: int) -> Server:
    row = await sql.one(f"{_SELECT} WHERE id = ?", (server_id,))
    return _read(row) if row else Server(server_id)


async def due(sql: Sql, today: date, hour: int, only: int | None = None) -> list[Server]:
    """List the servers due a daily post. One with a time zone is listed whatever its hour."""
    which = "" if only is None else "AND id = :only"
    rows = await sql.all(
        f"""{_SELECT} WHERE channel_id IS NOT NULL AND paused IS NULL
        AND (hour <= :hour OR time_zone IS NOT NULL)
        AND removed_at IS NULL AND coalesce(posted_day, '') < :today {which}""",
        {"hour": hour, "today": today.isoformat(), "only": only},
    )
    return [_read(row) for row in rows]


async def chosen_hour(sql: Sql, server_id: int) -> int | None:
    """The hour last set, even if the post is off."""
    return await sql.number("SELECT hour FROM servers WHERE id = ? AND hour_chosen", (server_id,))


async def save_choices(tx: Sql, server: Server) -> None:
    await tx.run(
        """INSERT INTO servers (id, channel_id, hour, hour_chosen, time_zone)
        VALUES (:id, :channel_id, :hour, 1, :time_zone)
        ON CONFLICT (id) DO UPDATE SET channel_id = :channel_id, hour = :hour, hour_chosen = 1,
        time_zone = :time_zone, paused = iif(:still_paused, paused, NULL)""",
        server._asdict() | {"still_paused": server.paused is not None},
    )
    if server.channel_id is not None:  # so that it is not offered to those who later turn it off
        await set_offered(tx, server.id)


async def was_offered(sql: Sql, server_id: int) -> bool:
    statement = "SELECT post_offered OR channel_id IS NOT NULL FROM servers WHERE id = ?"
    return bool(await sql.value(statement, (server_id,)))


async def set_offered(tx: Sql, server_id: int) -> bool:
    """Note that the daily post has been offered, and return whether that is news."""
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    statement = "UPDATE servers SET post_offered = 1 WHERE id = ? AND NOT post_offered"
    return bool(await tx.change(statement, (server_id,)))


async def language(sql: Sql, server_id: int) -> str:
    """Read the language that the admins have chosen. It is empty if they have chosen none."""
    return await sql.value("SELECT language FROM servers WHERE id = ?", (server_id,)) or ""


async def set_language(tx: Sql, server_id: int, code: str) -> None:
    await tx.run(
        """INSERT INTO servers (id, language) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET language = excluded.language""",
        (server_id, code),
    )


async def set_sending(db: Database, server_id: int, since: float | None) -> None:
    await db.write("UPDATE servers SET sending_since = ? WHERE id = ?", (since, server_id))


async def set_posted(db: Database, server_id: int, day: date) -> None:
    await db.write(
        "UPDATE servers SET posted_day = ?, sending_since = NULL WHERE id = ?",
        (day.isoformat(), server_id),
    )


async def pause(db: Database, server: Server, why: Pause) -> None:
    await db.write(
        "UPDATE servers SET paused = ? WHERE id = ? AND channel_id = ?",
        (why.stored, server.id, server.channel_id),
    )


async def set_removed(db: Database, server_id: int, at: float | None) -> None:
    await db.write("UPDATE servers SET removed_at = ? WHERE id = ?", (at, server_id))


async def wrongly_marked(sql: Sql, present: Collection[int]) -> list[int]:
    """Servers that the bot joined or left while it was not running."""
    rows = await sql.all("SELECT id, removed_at IS NULL FROM servers")
    return [server_id for server_id, here in rows if here != (server_id in present)]


async def forget_removed(tx: Sql, before: float) -> bool:
    """Delete all that is kept for servers left before then. Returns whether there were any."""
    gone = await tx.column("SELECT id FROM servers WHERE removed_at <= ?", (before,))
    for server_id in gone:
        await tx.run(
            "DELETE FROM games WHERE id IN (SELECT game_id FROM coops WHERE server_id = ?)",
            (server_id,),
        )
        # No foreign key holds these, since a result can be shared where the bot has never been.
        for table in ("shares", "puzzle_shares"):
            await tx.run(f"DELETE FROM {table} WHERE place_id = ?", (server_id,))
        await tx.run("DELETE FROM servers WHERE id = ?", (server_id,))
    return bool(gone)
