"""Each day's deals: ones that the coach wins, found before the day begins."""

import secrets
from dataclasses import dataclass, field
from datetime import date

from bot.facts.clock import ONE_DAY, Clock, day_of
from bot.play.dailies.days import difficulty_on
from bot.play.games.dealer import Dealer
from bot.play.locks import Locks
from bot.store import dailies
from bot.store.dailies import Daily
from bot.store.database import Database
from bot.workers.pool import NoDealFound
from engine.coach.playing import ParDeal
from engine.rules import Rules

# For a daily that is asked for before it was prepared: a past one, or today's on a new install.
_MOST_SEARCHES = 200


@dataclass(eq=False, repr=False)
class DailyDeals:
    _db: Database
    _dealer: Dealer
    _clock: Clock
    _lock: Locks = field(default_factory=Locks, init=False)
    _prepared_on: date | None = field(default=None, init=False)

    @property
    def prepared(self) -> bool:
        return self._prepared_on == day_of(self._clock())

    async def prepare(self) -> None:
        """Search for today's and tomorrow's deals. One search may not do: see `prepared`."""
        today = day_of(self._clock())
        for day in (today, today + ONE_DAY):
            for draw in (1, 3):
                if not await self.exists(day, draw):
                    found = await self._dealer.par_deal(Rules(draw), difficulty_on(day), ahead=True)
                    if found is None:
                        return
                    async with self._lock((day, draw)):
                        if not await self.exists(day, draw):
                            await self._add(day, draw, found)
        self._prepared_on = today

    async def exists(self, day: date, draw: int) -> bool:
        return await dailies.exists(self._db.read, day, draw)

    async def get(self, day: date, draw: int) -> Daily:
        """Load a daily, or deal it now. It is stored before anyone sees it, and never changes."""
        async with self._lock((day, draw)):
            return await dailies.load(self._db.read, day, draw) or await self._deal_now(day, draw)

    async def _deal_now(self, day: date, draw: int) -> Daily:
        for _ in range(_MOST_SEARCHES):
            if found := await self._dealer.par_deal(Rules(draw), difficulty_on(day), ahead=False):
                return await self._add(day, draw, found)
        raise NoDealFound(day, draw)

    async def _add(self, day: date, draw: int, found: ParDeal) -> Daily:
        secret, par = secrets.token_bytes(32), found.par.score
        daily = Daily(day, draw, found.deck, found.plan, difficulty_on(day), secret, par)
        async with self._db.transaction() as tx:
            await dailies.add(tx, daily)
        return daily
