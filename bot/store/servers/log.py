"""What a server's admins have done."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Sql
from bot.store.errors import reading_row


class Deed(StrEnum):
    """Beside each is what its entry holds."""

    REMOVED = "removed"  # player, number of the result
    RESTORED = "restored"  # player, number of the result
    BARRED = "barred"  # player
    UNBARRED = "unbarred"  # player
    INSPECTED = "inspected"  # player, number of the result
    LISTED_COPIES = "listed copies"
    EVENT_CREATED = "event created"  # number of the event, its name as the detail
    EVENT_CANCELLED = "event cancelled"  # the same
    EVENT_REPEAT_STOPPED = "event repeat stopped"  # the same
    EVENT_DOWNLOADED = "event downloaded"  # the same
    POST_CHANNEL = "post channel"  # number of the channel, or none for off
    POST_HOUR = "post hour"  # the hour as the number
    TIME_ZONE = "time zone"  # its name as the detail, or none for UTC
    LANGUAGE = "language"  # its code as the detail, or none for Discord's
    PUBLIC_CHANNELS = "public channels"  # their numbers as the detail, with spaces between
    ROLE = "role"  # its number, or none; its purpose as the detail


class Entry(NamedTuple):
    id: int
    at: float
    deed: Deed
    admin: str | None  # None once they have erased their data
    player: str | None  # None also for someone who never played
    number: int | None
    detail: str


async def add(
    tx: Sql,
    server_id: int,
    at: float,
    admin: tuple[int, str],
    deed: Deed,
    player_id: int | None,
    number: int | None,
    detail: str,
) -> None:
    """The admin, an id and a name, may never have played, and joins no leaderboard by this."""
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    await tx.run(
        """INSERT INTO players (id, name) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET name = excluded.name""",
        admin,
    )
    await tx.run(
        """INSERT INTO admin_log (server_id, at, admin_id, deed, player_id, number, detail)
        VALUES (?, ?, ?, ?, (SELECT id FROM players WHERE id = ?), ?, ?)""",
        (server_id, at, admin[0], deed, player_id, number, detail),
    )


async def latest(sql: Sql, server_id: int, before: int | None, most: int) -> list[Entry]:
    """The newest first, from below the entry `before`."""
    name = """(SELECT coalesce(m.name, p.name) FROM players p
        LEFT JOIN members m ON m.player_id = p.id AND m.server_id = :server WHERE p.id = log.{})"""
    rows = await sql.all(
        f"""SELECT id, at, deed, {name.format("admin_id")}, {name.format("player_id")}, number,
        detail FROM admin_log log WHERE server_id = :server AND (:before IS NULL OR id < :before)
        ORDER BY id DESC LIMIT :most""",
        {"server": server_id, "before": before, "most": most},
    )
    entries = []
    for entry_id, at, deed, *rest in rows:
        with reading_row("admin_log", entry_id):
            entries.append(Entry(entry_id, at, Deed(deed), *rest))
    return entries


async def forget(tx: Sql, before: float) -> None:
    await tx.run("DELETE FROM admin_log WHERE at <= ?", (before,))
