"""The cards for an entrant's next game. Own deals are made ahead, so that nobody waits."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from bot.facts.events import Event
from bot.play.events.refusals import EventRefusal
from bot.play.games.dealer import Dealer
from bot.play.locks import Locks
from bot.play.refusals import Refusal
from bot.store.database import Database
from bot.store.events import deals
from bot.store.events.deals import EventDeal, Grade
from engine.rules import Rules

KEPT_READY = 200  # of each draw and grade that an event with own deals uses
LOWEST_PAR = 200  # against a lower one, a single lucky game could outweigh all the rest
LONGEST_WAIT = 10.0
_JOBS_AT_A_GO = 100


@dataclass(eq=False, repr=False)
class EventDeals:
    _db: Database
    _dealer: Dealer
    _lock: Locks = field(default_factory=Locks, init=False)
    _added: asyncio.Condition = field(default_factory=asyncio.Condition, init=False)

    async def deal(self, event: Event, number: int) -> EventDeal:
        grade = Grade(event.terms.draw, event.terms.difficulty)
        if event.terms.own_deals:
            return await self._own(grade)
        # Shuffled when it is first asked for, and stored before anyone sees it.
        async with self._lock((event.id, number)):
            found = await deals.shared(self._db.read, event.id, number)
            if found is None:
                dealt = await self._dealer.deal(Rules(grade.draw), grade.difficulty)
                found = EventDeal(dealt.deck, dealt.plan)
                await deals.add_shared(self._db, event.id, number, found)
            return found

    async def short(self) -> bool:
        return bool(await deals.short_of_spares(self._db.read, KEPT_READY))

    async def prepare(self) -> None:
        """Make spare deals, one job at a time, so that a review or replay waits for one at most."""
        for _ in range(_JOBS_AT_A_GO):
            wanted = await deals.short_of_spares(self._db.read, KEPT_READY)
            if not wanted:
                return
            draw, difficulty = wanted[0]
            made = await self._dealer.par_deal(Rules(draw), difficulty, ahead=True)
            if made is not None and made.par.score >= LOWEST_PAR:
                spare = EventDeal(made.deck, made.plan, made.par.score)
                await deals.add_spare(self._db, wanted[0], spare)
                async with self._added:
                    self._added.notify()

    async def _own(self, grade: Grade) -> EventDeal:
        found = await deals.take_spare(self._db, grade)
        if found is None:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT), self._added:
                    await self._added.wait()
            found = await deals.take_spare(self._db, grade)
        if found is None:
            raise Refusal(EventRefusal.NO_DEAL_READY)
        return found
