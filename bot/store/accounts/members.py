"""Whether those who have played in a server are still in it."""

from collections.abc import Sequence

from bot.store.database import Sql
from bot.store.ranking import standings

_ONE = "WHERE server_id = :server AND player_id = :player"


async def has_left(sql: Sql, server_id: int, player_id: int) -> bool:
    values = {"server": server_id, "player": player_id}
    return bool(await sql.value(f"SELECT has_left FROM members {_ONE}", values))


async def unchecked(sql: Sql, server_id: int, among: Sequence[int], since: float) -> list[int]:
    return await sql.column(
        f"""SELECT player_id FROM members WHERE server_id = ? AND checked_at <= ?
        AND player_id IN ({", ".join("?" * len(among))})""",
        (server_id, since, *among),
    )


async def unchecked_leavers(sql: Sql, server_id: int, since: float, most: int) -> list[int]:
    """Those who have waited longest first."""
    return await sql.column(
        """SELECT player_id FROM members WHERE server_id = ? AND has_left AND checked_at <= ?
        ORDER BY checked_at LIMIT ?""",
        (server_id, since, most),
    )


async def set_checked(tx: Sql, server_id: int, player_id: int, left: bool, now: float) -> None:
    news = left != await has_left(tx, server_id, player_id)
    await tx.run(
        f"UPDATE members SET has_left = :left, checked_at = :now {_ONE}",
        {"server": server_id, "player": player_id, "left": left, "now": now},
    )
    if news:
        await standings.relist(tx, server_id, player_id)
