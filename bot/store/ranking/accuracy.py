"""How well games were played, as the coach marks them."""

import json
from typing import NamedTuple

from bot.store.database import Database, Sql
from bot.store.ranking.results import CountsAs
from engine.coach.marking import Marks
from engine.coach.slips import Habit


class Marked(NamedTuple):
    game_id: int
    marks: Marks | None  # None until someone has looked


async def recent(sql: Sql, player_id: int, most: int) -> list[Marked]:
    """A player's unassisted games on fresh deals, the latest first. An event's may be secret."""
    rows = await sql.all(
        """SELECT game_id, accuracy, habits FROM results r JOIN games ON id = game_id
        WHERE r.player_id = ? AND counts_as = ? AND r.moves AND NOT r.assisted AND kind != 'event'
        ORDER BY r.day DESC, game_id DESC LIMIT ?""",
        (player_id, CountsAs.FRESH, most),
    )
    return [
        Marked(game_id, Marks(accuracy, _read_habits(habits)) if habits else None)
        for game_id, accuracy, habits in rows
    ]


async def keep(db: Database, game_id: int, marks: Marks) -> None:
    await db.write(
        "UPDATE results SET judged = 1, accuracy = ?, habits = ? WHERE game_id = ?",
        (marks.accuracy, json.dumps(marks.habits), game_id),
    )


def _read_habits(text: str) -> dict[Habit, int]:
    return {Habit(name): points for name, points in json.loads(text).items()}
