"""How well games were played, as the coach judges it."""

from typing import NamedTuple

from bot.store.database import Database, Sql
from bot.store.ranking.results import CountsAs


class Judged(NamedTuple):
    game_id: int
    judged: bool
    accuracy: float | None


async def recent(sql: Sql, player_id: int, most: int) -> list[Judged]:
    """A player's unassisted games on fresh deals, the latest first. An event's may be secret."""
    rows = await sql.all(
        """SELECT game_id, judged, accuracy FROM results r JOIN games ON id = game_id
        WHERE r.player_id = ? AND counts_as = ? AND r.moves AND NOT r.assisted AND kind != 'event'
        ORDER BY r.day DESC, game_id DESC LIMIT ?""",
        (player_id, CountsAs.FRESH, most),
    )
    return [Judged(*row) for row in rows]


async def keep(db: Database, game_id: int, accuracy: float | None) -> None:
    await db.write(
        "UPDATE results SET judged = 1, accuracy = ? WHERE game_id = ?", (accuracy, game_id)
    )
