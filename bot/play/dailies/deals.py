"""Each day's deals: ones that the coach wins, found before the day begins."""

import asyncio
import logging
import secrets
from contextlib import suppress
from datetime import date

from bot.play.dailies.days import Clock, difficulty_on
from bot.play.games.dealer import Dealer
from bot.play.locks import Locks
from bot.store import dailies
from bot.store.dailies import Daily
from bot.store.database import Database
from bot.store.ranking.periods import ONE_DAY, day_of
from bot.workers.pool import WorkerFailed, WorkersBusy
from engine.deals import Deck
from engine.rules import Rules

log = logging.getLogger(__name__)

# For a daily that is asked for before it was prepared: a past one, or today's on a new install.
_WAIT_SECONDS = 10
_MOST_SEARCHES = 30


class DailyDeals:
    def __init__(self, db: Database, dealer: Dealer, clock: Clock) -> None:
        self._db = db
        self._dealer = dealer
        self._clock = clock
        self._lock = Locks()
        self._prepared_on: date | None = None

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
                            await self._add(day, draw, found.deck, found.plan, found.par.score)
        self._prepared_on = today

    async def exists(self, day: date, draw: int) -> bool:
        return await dailies.exists(self._db.read, day, draw)

    async def get(self, day: date, draw: int) -> Daily:
        """It is stored before anyone sees it, and never changes."""
        async with self._lock((day, draw)):
            return await dailies.load(self._db.read, day, draw) or await self._deal_now(day, draw)

    async def _deal_now(self, day: date, draw: int) -> Daily:
        rules, grade, found = Rules(draw), difficulty_on(day), None
        with suppress(TimeoutError, WorkersBusy, WorkerFailed):
            async with asyncio.timeout(_WAIT_SECONDS):
                for _ in range(_MOST_SEARCHES):
                    if found := await self._dealer.par_deal(rules, grade, ahead=False):
                        break
        if found is not None:
            return await self._add(day, draw, found.deck, found.plan, found.par.score)
        log.info("The daily of %s in Draw %d has no par: none was found in time.", day, draw)
        return await self._add(day, draw, *await self._dealer.deal(rules, grade), None)

    async def _add(self, day: date, draw: int, deck: Deck, plan: str, par: int | None) -> Daily:
        daily = Daily(day, draw, deck, plan, difficulty_on(day), secrets.token_bytes(32), par)
        async with self._db.transaction() as tx:
            await dailies.add(tx, daily)
        return daily
