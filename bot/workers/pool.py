"""Low-priority processes for work that would hold up taps: dealing, hints, reviews, replays."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, TypeVarTuple

from bot.workers.supervisor import ChildFailed, Supervisor
from engine.coach import speed

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")


class WorkerFailed(RuntimeError):
    """A job's worker died or hung twice, or the workers were closed under it."""


class WorkersBusy(RuntimeError):
    """Too many jobs are waiting already."""


@dataclass(eq=False)
class _Job:
    call: tuple[Any, ...]
    quick: bool
    only: Supervisor | None = None
    reply: asyncio.Future[Any] = field(default_factory=asyncio.Future)


class Workers:
    """Tied to no event loop, and idle without any task or thread."""

    max_waiting = 100  # of each kind, so that a rush of slow jobs never turns a quick one away
    wall_seconds = 30.0

    def __init__(self, count: int = 2) -> None:
        if count < 1:
            raise ValueError(f"There must be at least one worker, not {count}.")
        self._workers = [Supervisor("worker", low_priority=True) for _ in range(count)]
        self._line: list[_Job] = []
        self._busy: dict[Supervisor, tuple[_Job, asyncio.Task[None]]] = {}

    @property
    def pids(self) -> list[int]:
        return [pid for worker in self._workers if (pid := worker.pid)]

    @property
    def waiting(self) -> int:
        """Jobs that no worker has taken yet."""
        return len(self._line)

    async def run(
        self, function: Callable[[*_Args], _Result], /, *args: *_Args, quick: bool = False
    ) -> _Result:
        """Call a module-level function in a worker, and return or raise what it does.

        Quick jobs go first, and with several workers one is always kept for them.
        Raises WorkersBusy or WorkerFailed.
        """
        result: _Result = await self._submit(_Job((function, *args), quick))
        return result

    async def warm(self) -> None:
        """Start every worker and wait until its search is compiled. Jobs run meanwhile."""

        async def until_ready(worker: Supervisor) -> None:
            with suppress(WorkerFailed, WorkersBusy):
                while await self._submit(_Job((speed.is_loading,), quick=True, only=worker)):
                    await asyncio.sleep(0.1)
                    if worker.pid is None:
                        return

        await asyncio.gather(*map(until_ready, self._workers))

    async def close(self) -> None:
        """End the processes and fail the jobs in hand. A later job would start new ones."""
        line, self._line = self._line, []
        for job in (*line, *(job for job, _ in self._busy.values())):
            if not job.reply.done():
                job.reply.set_exception(WorkerFailed("The workers were closed."))
        tasks = [task for _, task in self._busy.values() if task.cancel()]
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def _submit(self, job: _Job) -> Any:
        if sum(other.quick == job.quick for other in self._line) >= self.max_waiting:
            raise WorkersBusy(f"{self.max_waiting} jobs are waiting already.")
        self._line.append(job)
        self._hand_out()
        try:
            return await job.reply
        finally:
            if job in self._line:  # cancelled while it waited
                self._line.remove(job)

    def _hand_out(self) -> None:
        self._busy = {worker: held for worker, held in self._busy.items() if not held[1].done()}
        for job in sorted(self._line, key=lambda job: not job.quick):
            free = [w for w in self._workers if w not in self._busy and job.only in (None, w)]
            slow = sum(not other.quick for other, _ in self._busy.values())
            if (
                free
                and not job.reply.done()
                and (job.quick or slow < max(1, len(self._workers) - 1))
            ):
                self._line.remove(job)
                # A task of its own, so that a caller who gives up leaves the worker to finish.
                self._busy[free[0]] = job, asyncio.create_task(self._serve(free[0], job))

    async def _serve(self, worker: Supervisor, job: _Job) -> None:
        try:
            result = await self._ask(worker, job)
            if not job.reply.done():
                job.reply.set_result(result)
        except asyncio.CancelledError:
            await worker.stop()
            raise
        except Exception as error:
            if not job.reply.done():
                job.reply.set_exception(error)
        del self._busy[worker]
        self._hand_out()

    async def _ask(self, worker: Supervisor, job: _Job) -> Any:
        for _ in range(2):
            with suppress(ChildFailed):
                if worker.pid is None:
                    await worker.stop()
                    await worker.call(self.wall_seconds, speed.load_in_background)
                return await worker.call(self.wall_seconds, *job.call)
        raise WorkerFailed(
            f"The job's worker died or took over {self.wall_seconds:g} seconds, twice."
        )
