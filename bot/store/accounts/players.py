"""Players, their settings, and the servers where they have played."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.store.database import Sql


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    theme: str = "classic"
    text_only: bool = False
    auto_play: bool = True
    draw: int = 1
    servers: Mapping[int, str] = field(default_factory=dict)  # their name in each


async def load(sql: Sql, player_id: int) -> Player | None:
    rows = await sql.all(
        """SELECT p.name, theme, text_only, auto_play, draw, server_id, m.name
        FROM players p LEFT JOIN members m ON m.player_id = p.id WHERE p.id = ?""",
        (player_id,),
    )
    if not rows:
        return None
    name, theme, text_only, auto_play, draw = rows[0][:5]
    servers = {row[5]: row[6] for row in rows if row[5] is not None}
    return Player(player_id, name, theme, bool(text_only), bool(auto_play), draw, servers)


async def save(tx: Sql, player: Player) -> None:
    await tx.run(
        """INSERT INTO players (id, name, theme, text_only, auto_play, draw)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        name = excluded.name, theme = excluded.theme, text_only = excluded.text_only,
        auto_play = excluded.auto_play, draw = excluded.draw""",
        (player.id, player.name, player.theme, player.text_only, player.auto_play, player.draw),
    )


async def add_member(tx: Sql, server_id: int, player_id: int, name: str) -> None:
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    await tx.run("INSERT OR REPLACE INTO members VALUES (?, ?, ?)", (server_id, player_id, name))


async def names(sql: Sql, server_id: int | None, player_ids: Iterable[int]) -> dict[int, str]:
    """What these players are called in a server, or else everywhere."""
    wanted = list(player_ids)
    rows = await sql.all(
        f"""SELECT p.id, coalesce(m.name, p.name) FROM players p
        LEFT JOIN members m ON m.player_id = p.id AND m.server_id = ?
        WHERE p.id IN ({", ".join("?" * len(wanted))})""",
        (server_id, *wanted),
    )
    return {row[0]: row[1] for row in rows}
