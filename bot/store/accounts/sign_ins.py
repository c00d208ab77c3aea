"""Links to the table and signed-in browsers, by the hash of their secret."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Sql


class Kind(StrEnum):
    LINK = "link"
    BROWSER = "browser"
    ACTIVITY = "activity"


class SignIn(NamedTuple):
    kind: Kind
    player_id: int
    name: str
    nick: str
    server_id: int | None  # None once the player or the bot has left it
    coop_id: int | None
    coop_channel_id: int | None
    expires_at: float


async def load(sql: Sql, hashed: bytes, now: float) -> SignIn | None:
    row = await sql.one(
        """SELECT s.kind, p.id, p.name, coalesce(m.name, p.name), m.server_id, c.game_id,
            c.channel_id, s.expires_at
        FROM sign_ins s JOIN players p ON p.id = s.player_id
        LEFT JOIN servers v ON v.id = s.server_id AND v.removed_at IS NULL
        LEFT JOIN members m ON m.server_id = v.id AND m.player_id = p.id AND NOT m.has_left
        LEFT JOIN coops c ON c.game_id = s.coop_id AND c.server_id = m.server_id
        WHERE s.hash = ? AND s.expires_at > ?""",
        (hashed, now),
    )
    return None if row is None else SignIn(Kind(row[0]), *row[1:])


async def add(
    tx: Sql,
    hashed: bytes,
    kind: Kind,
    player_id: int,
    server_id: int | None,
    coop_id: int | None,
    expires_at: float,
    most: int,
) -> None:
    """The player's oldest of this kind make room, so that they have `most` at most."""
    await tx.run(
        """DELETE FROM sign_ins WHERE hash IN (SELECT hash FROM sign_ins
        WHERE player_id = ? AND kind = ? ORDER BY expires_at DESC LIMIT -1 OFFSET ?)""",
        (player_id, kind, most - 1),
    )
    await tx.run(
        "INSERT INTO sign_ins VALUES (?, ?, ?, ?, ?, ?)",
        (hashed, player_id, kind, server_id, coop_id, expires_at),
    )


async def remove(tx: Sql, hashed: bytes) -> int | None:
    """Returns whose it was, if there was one."""
    where = "FROM sign_ins WHERE hash = ?"
    player_id: int | None = await tx.value(f"SELECT player_id {where}", (hashed,))
    await tx.run(f"DELETE {where}", (hashed,))
    return player_id


async def remove_all(tx: Sql, player_id: int) -> None:
    await tx.run("DELETE FROM sign_ins WHERE player_id = ?", (player_id,))


async def remove_expired(tx: Sql, now: float) -> None:
    await tx.run("DELETE FROM sign_ins WHERE expires_at <= ?", (now,))


async def count(sql: Sql, player_id: int, now: float) -> int:
    statement = "SELECT count(*) FROM sign_ins WHERE player_id = ? AND expires_at > ?"
    return int(await sql.value(statement, (player_id, now)))
