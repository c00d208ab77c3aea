"""The channels where a server's boards are public."""

from collections.abc import Iterable

from bot.store.database import Sql


async def load(sql: Sql, server_id: int) -> tuple[int, ...]:
    query = "SELECT channel_id FROM public_channels WHERE server_id = ? ORDER BY channel_id"
    return tuple(await sql.column(query, (server_id,)))


async def save(tx: Sql, server_id: int, channel_ids: Iterable[int]) -> None:
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    await tx.run("DELETE FROM public_channels WHERE server_id = ?", (server_id,))
    for channel_id in channel_ids:
        await tx.run("INSERT INTO public_channels VALUES (?, ?)", (server_id, channel_id))
