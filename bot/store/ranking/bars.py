"""Players whom a server keeps off its boards. A bar outlives an erasure as a keyed hash."""

import hmac
import secrets

from bot.store.accounts.namesakes import told_apart
from bot.store.database import Sql
from bot.store.ranking import standings

_MARKED = "FROM erased_bars WHERE server_id = ? AND mark = ?"


async def is_barred(sql: Sql, server_id: int, player_id: int) -> bool:
    values = (server_id, player_id)
    if await sql.one("SELECT 1 FROM bars WHERE server_id = ? AND player_id = ?", values):
        return True
    mark = await _mark(sql, server_id, player_id)
    return mark is not None and bool(await sql.one(f"SELECT 1 {_MARKED}", (server_id, mark)))


async def set_barred(tx: Sql, server_id: int, player_id: int, name: str, on: bool) -> None:
    values = (server_id, player_id)
    await tx.run(f"DELETE {_MARKED}", (server_id, await _mark(tx, server_id, player_id)))
    if on:
        await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
        await tx.run("INSERT OR IGNORE INTO bars VALUES (?, ?, ?)", (*values, name))
    else:
        await tx.run("DELETE FROM bars WHERE server_id = ? AND player_id = ?", values)
    await standings.relist(tx, server_id, player_id)


async def names(sql: Sql, server_id: int) -> list[str]:
    """As they were when barred."""
    rows = await sql.all("SELECT player_id, name FROM bars WHERE server_id = ?", (server_id,))
    return [*(await told_apart(sql, server_id, dict(rows))).values()]


async def count_erased(sql: Sql, server_id: int) -> int:
    return int(await sql.value("SELECT count(*) FROM erased_bars WHERE server_id = ?", [server_id]))


async def leave_only_marks(tx: Sql, player_id: int) -> bool:
    """Take the id and the name out of a player's bars. Returns whether there were any."""
    barred_in = await tx.column("SELECT server_id FROM bars WHERE player_id = ?", (player_id,))
    for server_id in barred_in:
        await tx.run(
            "UPDATE servers SET bar_key = coalesce(bar_key, ?) WHERE id = ?",
            (secrets.token_bytes(32), server_id),
        )
        mark = await _mark(tx, server_id, player_id)
        await tx.run("INSERT OR IGNORE INTO erased_bars VALUES (?, ?)", (server_id, mark))
    await tx.run("DELETE FROM bars WHERE player_id = ?", (player_id,))
    return bool(barred_in)


async def _mark(sql: Sql, server_id: int, player_id: int) -> bytes | None:
    key = await sql.value("SELECT bar_key FROM servers WHERE id = ?", (server_id,))
    return None if key is None else hmac.digest(key, str(player_id).encode(), "sha256")
