"""What a server's admins have done."""

from bot.facts.servers import AdminAction, LogEntry
from bot.store.accounts import players
from bot.store.database import Sql
from bot.store.errors import reading_row


async def add(
    tx: Sql,
    server_id: int,
    at: float,
    admin: tuple[int, str],
    action: AdminAction,
    player_id: int | None,
    number: int | None,
    detail: str,
) -> None:
    """Log an action. The admin (id, name) need not have played, and joins no leaderboard."""
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    await tx.run(
        """INSERT INTO players (id, name, newcomer) VALUES (?, ?, 1)
        ON CONFLICT (id) DO UPDATE SET name = excluded.name""",
        admin,
    )
    await tx.run(
        """INSERT INTO admin_log (server_id, at, admin_id, deed, player_id, number, detail)
        VALUES (?, ?, ?, ?, (SELECT id FROM players WHERE id = ?), ?, ?)""",
        (server_id, at, admin[0], action, player_id, number, detail),
    )


async def latest(sql: Sql, server_id: int, before: int | None, most: int) -> list[LogEntry]:
    """List the entries older than the entry `before`, the newest first."""
    rows = await sql.all(
        """SELECT id, at, deed, admin_id, player_id, number, detail
        FROM admin_log WHERE server_id = :server AND (:before IS NULL OR id < :before)
        ORDER BY id DESC LIMIT :most""",
        {"server": server_id, "before": before, "most": most},
    )
    names = await players.names(sql, server_id, {one for row in rows for one in row[3:5] if one})
    entries = []
    for entry_id, at, action, admin_id, player_id, *rest in rows:
        named = names.get(admin_id), names.get(player_id)
        with reading_row("admin_log", entry_id):
            entries.append(LogEntry(entry_id, at, AdminAction(action), *named, *rest))
    return entries


async def forget(tx: Sql, before: float) -> None:
    await tx.run("DELETE FROM admin_log WHERE at <= ?", (before,))
