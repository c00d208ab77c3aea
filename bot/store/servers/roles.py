"""The roles that the bot gives in a server, and who has or is owed each."""

from collections.abc import Collection

from bot.facts.servers import Holder, Purpose, RoleStage
from bot.store.database import Sql

_ROUND = """CASE purpose WHEN 'champion' THEN :week ELSE coalesce((
    SELECT 'event ' || id FROM events WHERE server_id = r.server_id AND closed = 1 AND NOT cancelled
    ORDER BY ends_at DESC, id DESC LIMIT 1), '') END"""
_OUTDATED = f"server_roles r WHERE purpose != 'ping' AND awarded_for IS NOT {_ROUND}"
_ONE = "server_id = ? AND role_id = ? AND player_id = ? AND stage = ?"


async def load(sql: Sql, server_id: int) -> dict[Purpose, int]:
    rows = await sql.all(
        "SELECT purpose, role_id FROM server_roles WHERE server_id = ?", (server_id,)
    )
    return {Purpose(purpose): role_id for purpose, role_id in rows}


async def save(tx: Sql, server_id: int, purpose: Purpose, role_id: int | None) -> None:
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    values = (server_id, purpose)
    await tx.run("DELETE FROM server_roles WHERE server_id = ? AND purpose = ?", values)
    if role_id is not None:
        await tx.run("INSERT INTO server_roles VALUES (?, ?, ?, NULL, 0)", (*values, role_id))


async def confirm(tx: Sql, server_id: int, role_id: int) -> None:
    await tx.run(
        "UPDATE server_roles SET confirmed = 1 WHERE server_id = ? AND role_id = ?",
        (server_id, role_id),
    )


async def add_made(tx: Sql, server_id: int, purpose: Purpose, role_id: int) -> None:
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    await tx.run("INSERT INTO made_roles VALUES (?, ?, ?)", (server_id, role_id, purpose))


async def made(sql: Sql, server_id: int, purpose: Purpose) -> list[int]:
    return await sql.column(
        "SELECT role_id FROM made_roles WHERE server_id = ? AND purpose = ?", (server_id, purpose)
    )


async def trusted(sql: Sql, server_id: int) -> list[int]:
    """List the roles that the bot made, and the chosen ones that an admin has confirmed."""
    return await sql.column(
        """SELECT role_id FROM made_roles WHERE server_id = :server
        UNION SELECT role_id FROM server_roles WHERE server_id = :server AND confirmed""",
        {"server": server_id},
    )


async def due(sql: Sql, week: str) -> list[int]:
    """Servers with a role to award anew, or one that is still to be given or taken."""
    return await sql.column(
        f"""SELECT id FROM servers WHERE removed_at IS NULL AND id IN (
        SELECT server_id FROM {_OUTDATED}
        UNION SELECT server_id FROM role_holders WHERE stage != 'held')""",
        {"week": week},
    )


async def outdated(sql: Sql, server_id: int, week: str) -> list[tuple[Purpose, int]]:
    rows = await sql.all(
        f"SELECT purpose, role_id FROM {_OUTDATED} AND server_id = :server",
        {"server": server_id, "week": week},
    )
    return [(Purpose(purpose), role_id) for purpose, role_id in rows]


async def set_awarded(tx: Sql, server_id: int, purpose: Purpose, week: str) -> None:
    await tx.run(
        f"""UPDATE server_roles AS r SET awarded_for = {_ROUND}
        WHERE server_id = :server AND purpose = :purpose""",
        {"server": server_id, "purpose": purpose, "week": week},
    )


async def award_anew(tx: Sql, server_id: int) -> None:
    """Have a server's roles awarded again, since an admin may have changed who won."""
    await tx.run("UPDATE server_roles SET awarded_for = NULL WHERE server_id = ?", (server_id,))


async def award_anew_without(tx: Sql, player_id: int) -> None:
    """Have the roles awarded again that a player may have won. Call this before erasing them."""
    await tx.run(
        """UPDATE server_roles SET awarded_for = NULL WHERE (server_id, role_id) IN (
            SELECT server_id, role_id FROM role_holders WHERE player_id = :player
        ) OR awarded_for IN (
            SELECT 'event ' || event_id FROM entrants WHERE player_id = :player)""",
        {"player": player_id},
    )


async def hand_to(tx: Sql, server_id: int, role_id: int, player_ids: Collection[int]) -> None:
    """Note that the role is to go to these players, and from all others whom the bot gave it."""
    await tx.run(
        f"""UPDATE role_holders SET stage = 'taking' WHERE server_id = ? AND role_id = ?
        AND player_id NOT IN ({", ".join("?" * len(player_ids))})""",
        (server_id, role_id, *player_ids),
    )
    for player_id in player_ids:
        await tx.run(
            """INSERT INTO role_holders VALUES (?, ?, ?, 'giving')
            ON CONFLICT (server_id, role_id, player_id)
            DO UPDATE SET stage = 'giving' WHERE stage = 'taking'""",
            (server_id, role_id, player_id),
        )


async def moving(sql: Sql, server_id: int) -> list[Holder]:
    """List who is still to gain or lose a role. Those who lose one come first."""
    return await _holders(sql, "server_id = ? AND stage != 'held' ORDER BY stage DESC", server_id)


async def of_player(sql: Sql, player_id: int) -> list[Holder]:
    return await _holders(sql, "player_id = ?", player_id)


async def settle(tx: Sql, holder: Holder, has_it: bool) -> None:
    """Record that a role was given or taken, unless the holder's stage has changed since."""
    change = "UPDATE role_holders SET stage = 'held'" if has_it else "DELETE FROM role_holders"
    await tx.run(f"{change} WHERE {_ONE}", holder)


async def _holders(sql: Sql, where: str, value: int) -> list[Holder]:
    rows = await sql.all(
        f"SELECT server_id, role_id, player_id, stage FROM role_holders WHERE {where}", (value,)
    )
    return [Holder(row[0], row[1], row[2], RoleStage(row[3])) for row in rows]
