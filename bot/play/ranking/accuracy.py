"""A player's accuracy and habits. A game is marked when someone first looks, not when it ends."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.play.games.advice import Adviser
from bot.play.refusals import SlowDown
from bot.store import games
from bot.store.database import Database
from bot.store.errors import DamagedGame
from bot.store.ranking import accuracy
from bot.workers.pool import WorkerFailed, WorkersBusy
from engine.coach.marking import Marks
from engine.coach.slips import Habit

GAMES_SHOWN = 30
_HABIT_GAMES = 10
_LEAST_HABIT = 3  # points a game


class WorstHabit(NamedTuple):
    habit: Habit
    points: int  # a game
    games: int


class Record(NamedTuple):
    accuracy: list[float]  # of recent games, oldest first
    habit: WorstHabit | None


@dataclass(eq=False, repr=False)
class Accuracies:
    _db: Database
    _adviser: Adviser

    async def record(self, asker: int, player_id: int) -> Record:
        """Mark a player's recent games. Those not marked in time wait for the next look."""
        sql = self._db.reports
        unmarked = []
        for result in await accuracy.recent(sql, player_id, GAMES_SHOWN):
            with suppress(DamagedGame):
                if result.marks is None and (saved := await games.load(sql, result.game_id)):
                    unmarked.append(saved)
        if unmarked:
            with suppress(SlowDown, WorkersBusy, WorkerFailed):
                found = await self._adviser.marks(asker, unmarked)
                for saved, marks in zip(unmarked, found, strict=False):
                    await accuracy.keep(self._db, saved.id, marks)
        results = await accuracy.recent(sql, player_id, GAMES_SHOWN)
        marked = [result.marks for result in results if result.marks]
        shares = [one.accuracy for one in reversed(marked) if one.accuracy is not None]
        return Record(shares, _worst_habit(marked[:_HABIT_GAMES]))


def _worst_habit(marked: list[Marks]) -> WorstHabit | None:
    costs = sum((Counter(one.habits) for one in marked), Counter[Habit]())
    for habit, cost in costs.most_common(1):
        if (points := round(cost / len(marked))) >= _LEAST_HABIT:
            return WorstHabit(habit, points, len(marked))
    return None
