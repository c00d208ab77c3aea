"""The language that a server's admins have chosen."""

from bot.store.database import Sql


async def chosen(sql: Sql, server_id: int) -> str:
    """Empty if they have chosen none."""
    return await sql.value("SELECT language FROM servers WHERE id = ?", (server_id,)) or ""


async def choose(tx: Sql, server_id: int, code: str) -> None:
    await tx.run(
        """INSERT INTO servers (id, language) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET language = excluded.language""",
        (server_id, code),
    )
