"""Players, their settings, and the servers where they have played."""

from collections.abc import Iterable
from dataclasses import fields, replace

from bot.facts.names import name_key
from bot.facts.players import Player
from bot.store.accounts.namesakes import told_apart
from bot.store.database import Sql
from bot.store.ranking import bars, standings

_COLUMNS = [one.name for one in fields(Player) if one.name != "servers"]


async def load(sql: Sql, player_id: int) -> Player | None:
    rows = await sql.all(
        f"""SELECT server_id, m.name, p.{", p.".join(_COLUMNS)}
        FROM players p LEFT JOIN members m ON m.player_id = p.id AND NOT has_left
        WHERE p.id = ?""",
        (player_id,),
    )
    if not rows:
        return None
    stored = Player(*rows[0][2:])
    return replace(
        stored,
        text_only=bool(stored.text_only),
        auto_play=bool(stored.auto_play),
        tray=bool(stored.tray),
        private_boards=bool(stored.private_boards),
        named_in_posts=bool(stored.named_in_posts),
        newcomer=bool(stored.newcomer),
        servers={row[0]: row[1] for row in rows if row[0] is not None},
    )


async def save(tx: Sql, player: Player) -> None:
    await tx.run(
        f"""INSERT INTO players ({", ".join(_COLUMNS)}) VALUES (:{", :".join(_COLUMNS)})
        ON CONFLICT (id) DO UPDATE SET {", ".join(f"{one} = :{one}" for one in _COLUMNS[1:])}""",
        {column: getattr(player, column) for column in _COLUMNS},
    )


async def add_member(tx: Sql, server_id: int, player_id: int, name: str) -> None:
    """Note their name here. One who is new or back brings their results onto the boards."""
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    values = (name, name_key(name), server_id, player_id)
    if await tx.change(
        """UPDATE members SET name = ?, name_key = ?
        WHERE server_id = ? AND player_id = ? AND NOT has_left""",
        values,
    ):
        return
    await tx.run(
        "INSERT OR REPLACE INTO members (name, name_key, server_id, player_id) VALUES (?, ?, ?, ?)",
        values,
    )
    if await bars.is_barred(tx, server_id, player_id):
        await bars.set_barred(tx, server_id, player_id, name, True)  # it may have been only a mark
    else:
        await standings.relist(tx, server_id, player_id)


async def names(sql: Sql, server_id: int | None, player_ids: Iterable[int]) -> dict[int, str]:
    """Name these players as a server knows them, or else as Discord does, namesakes told apart."""
    wanted = list(player_ids)
    rows = await sql.all(
        f"""SELECT p.id, coalesce(m.name, p.name) FROM players p
        LEFT JOIN members m ON m.player_id = p.id AND m.server_id = ?
        WHERE p.id IN ({", ".join("?" * len(wanted))})""",
        (server_id, *wanted),
    )
    return await told_apart(sql, server_id, {row[0]: row[1] for row in rows})


async def usernames(sql: Sql, player_ids: Iterable[int]) -> dict[int, str]:
    wanted = list(player_ids)
    rows = await sql.all(
        f"SELECT id, username FROM players WHERE id IN ({', '.join('?' * len(wanted))})", wanted
    )
    return {row[0]: row[1] for row in rows}
