"""A player's accuracy over time. A game is judged when someone first looks, not when it ends."""

from contextlib import suppress

from bot.play.games.advice import Adviser
from bot.play.refusals import SlowDown
from bot.store import games
from bot.store.database import Database
from bot.store.errors import DamagedGame
from bot.store.ranking import accuracy
from bot.workers.pool import WorkerFailed, WorkersBusy

GAMES_SHOWN = 30


class Accuracies:
    def __init__(self, db: Database, adviser: Adviser) -> None:
        self._db = db
        self._adviser = adviser

    async def over_time(self, asker: int, player_id: int) -> list[float]:
        """Oldest first. Games that the workers have no time for now are left for the next look."""
        sql = self._db.reports
        unjudged = []
        for result in await accuracy.recent(sql, player_id, GAMES_SHOWN):
            with suppress(DamagedGame):
                if not result.judged and (saved := await games.load(sql, result.game_id)):
                    unjudged.append(saved)
        if unjudged:
            with suppress(SlowDown, WorkersBusy, WorkerFailed):
                found = await self._adviser.accuracies(asker, unjudged)
                for saved, share in zip(unjudged, found, strict=False):
                    await accuracy.keep(self._db, saved.id, share)
        results = await accuracy.recent(sql, player_id, GAMES_SHOWN)
        return [result.accuracy for result in reversed(results) if result.accuracy is not None]
