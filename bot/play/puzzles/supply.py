"""Making puzzles before anyone asks: today's, tomorrow's, and the pool."""

import asyncio
from dataclasses import dataclass, field
from datetime import date

from bot.facts.clock import ONE_DAY, Clock, day_of
from bot.play.dailies.deals import DailyDeals
from bot.play.games.dealer import Dealer
from bot.store import puzzles
from bot.store.database import Database
from engine.puzzles.puzzle import Level

KEPT_READY = 15  # in the pool, that nobody has answered
_KEPT_AT_FIRST = 3  # while the daily deals still need the workers
_LEVELS = list(Level)


@dataclass(eq=False, repr=False)
class PuzzleSupply:
    _db: Database
    _dealer: Dealer
    _deals: DailyDeals
    _clock: Clock
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)
    _prepared_on: date | None = field(default=None, init=False)

    @property
    def prepared(self) -> bool:
        return self._prepared_on == day_of(self._clock())

    def check_pool(self) -> None:
        """Have the timer top up the pool, which a player is using."""
        self._prepared_on = None

    async def prepare(self) -> None:
        """Make puzzles, the most urgent first, until none is wanted or a search finds none."""
        async with self._lock:
            while await self._make_one():
                pass

    async def _make_one(self) -> bool:
        today, deals_ready = day_of(self._clock()), self._deals.prepared
        for day in (today, today + ONE_DAY) if deals_ready else (today,):
            if len(await puzzles.ideas_on(self._db.read, day)) < len(Level):
                return await self._add_to_day(day, has_time=day > today)
        wanted = KEPT_READY if deals_ready else _KEPT_AT_FIRST
        if await puzzles.count_unanswered(self._db.reports, wanted) == wanted:
            self._prepared_on = today if deals_ready else None
            return False
        # The levels take turns, and an idea never comes twice in a row.
        newest = await puzzles.newest_in_pool(self._db.read)
        level = _LEVELS[(_LEVELS.index(newest[0]) + 1) % len(Level)] if newest else Level.EASY
        found = await self._dealer.puzzle(level, frozenset(newest[1:] if newest else ()))
        if found is not None:
            await puzzles.add(self._db, found, None)
        return found is not None

    async def _add_to_day(self, day: date, has_time: bool) -> bool:
        """Add a puzzle with an idea that is new to its day, and if possible, to the day before."""
        made = await puzzles.ideas_on(self._db.read, day)
        # A hard one takes longest to find, so it gets the free choice of ideas.
        level = next(level for level in reversed(Level) if level not in made)
        avoid, found = frozenset(made.values()), None
        if has_time:
            before = await puzzles.ideas_on(self._db.read, day - ONE_DAY)
            found = await self._dealer.puzzle(level, avoid.union(before.values()))
        if found := found or await self._dealer.puzzle(level, avoid):
            await puzzles.add(self._db, found, day)
        return found is not None
