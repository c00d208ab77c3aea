"""Links to the table and signed-in browsers, by the hash of their secret."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Sql


class Kind(StrEnum):
    LINK = "link"
    BROWSER = "browser"
    ACTIVITY = "activity"


class Place(NamedTuple):
    """Where in Discord a sign-in was asked for."""

    server_id: int | None
    channel_id: int | None
    coop_id: int | None  # the co-op game that the table opens on


class SignIn(NamedTuple):
    kind: Kind
    player_id: int
    name: str
    nick: str
    expires_at: float
    place: Place  # without a server once the player or the bot has left it


async def load(sql: Sql, hashed: bytes, now: float) -> SignIn | None:
    row = await sql.one(
        """SELECT s.kind, p.id, p.name, coalesce(m.name, p.name), s.expires_at,
            m.server_id, s.channel_id, s.coop_id
        FROM sign_ins s JOIN players p ON p.id = s.player_id
        LEFT JOIN servers v ON v.id = s.server_id AND v.removed_at IS NULL
        LEFT JOIN members m ON m.server_id = v.id AND m.player_id = p.id AND NOT m.has_left
        WHERE s.hash = ? AND s.expires_at > ?""",
        (hashed, now),
    )
    if row is None:
        return None
    kind, player_id, name, nick, expires_at, *place = row
    return SignIn(Kind(kind), player_id, name, nick, expires_at, Place(*place))


async def add(
    tx: Sql, hashed: bytes, kind: Kind, player_id: int, place: Place, expires_at: float, most: int
) -> None:
    """Add a sign-in, deleting the player's oldest of its kind to leave at most `most`."""
    await tx.run(
        """DELETE FROM sign_ins WHERE hash IN (SELECT hash FROM sign_ins
        WHERE player_id = ? AND kind = ? ORDER BY expires_at DESC LIMIT -1 OFFSET ?)""",
        (player_id, kind, most - 1),
    )
    row = {"hash": hashed, "player_id": player_id, "kind": kind, "expires_at": expires_at}
    await tx.insert("sign_ins", row | place._asdict())


async def remove(tx: Sql, hashed: bytes) -> int | None:
    """Delete a sign-in, and return whose it was, if there was one."""
    where = "FROM sign_ins WHERE hash = ?"
    player_id = await tx.number(f"SELECT player_id {where}", (hashed,))
    await tx.run(f"DELETE {where}", (hashed,))
    return player_id


async def remove_all(tx: Sql, player_id: int) -> None:
    await tx.run("DELETE FROM sign_ins WHERE player_id = ?", (player_id,))


async def remove_expired(tx: Sql, now: float) -> None:
    await tx.run("DELETE FROM sign_ins WHERE expires_at <= ?", (now,))


async def count(sql: Sql, player_id: int, now: float) -> int:
    statement = "SELECT count(*) FROM sign_ins WHERE player_id = ? AND expires_at > ?"
    return int(await sql.value(statement, (player_id, now)))
