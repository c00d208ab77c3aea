"""A server's share of the workers: one question at a time, paid for by the second."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from bot.play.allowances import Allowances, Cost
from bot.play.inspection.refusals import InspectionRefusal
from bot.play.refusals import SlowDown
from bot.workers import jobs
from bot.workers.pool import Workers

T = TypeVar("T")

_SECONDS_PER_CPU_SECOND = 4  # so a server gets a quarter of one worker at most


@dataclass(eq=False, repr=False)
class Work:
    """Runs inspection jobs on the server's allowance, so more admins bring no more of it."""

    _workers: Workers
    _allowances: Allowances
    _spent: dict[int, float] = field(default_factory=dict, init=False)

    @contextmanager
    def admit(self, server_id: int) -> Iterator[None]:
        """Admit one question, and charge for its jobs when the block ends. Raises SlowDown."""
        if server_id in self._spent:
            raise SlowDown(InspectionRefusal.STILL_LOOKING)
        self._allowances.take(server_id, Cost.INSPECTION)
        self._spent[server_id] = 0
        try:
            yield
        finally:
            seconds = self._spent.pop(server_id) * _SECONDS_PER_CPU_SECOND
            self._allowances.charge(server_id, Cost.INSPECTION, seconds)

    async def run(self, server_id: int, job: Callable[[], T]) -> T:
        result, seconds = await self._workers.run(jobs.timed, job)
        self._spent[server_id] += seconds
        return result

    def spent(self, server_id: int) -> float:
        """The CPU seconds used so far by the inspection that this server has running."""
        return self._spent[server_id]
