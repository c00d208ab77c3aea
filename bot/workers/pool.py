"""Low-priority processes for work that would hold up taps: dealing, hints, reviews, replays.

The compiled loops make a process seven times as large. So a worker loads them only for a job that
needs them, and is ended once none has for a while. The first worker takes the quick jobs. The
others are spares, which start when there is work for them.
"""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from bot.workers import jobs
from bot.workers.supervisor import ChildFailed, Supervisor
from engine.coach import speed

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")

_NOTHING = (tuple,)


class WorkerFailed(RuntimeError):
    """A job's worker died or hung twice, or the workers were closed under it."""


class NoDealFound(WorkerFailed):
    """Every search ended without a deal that the coach wins."""

    def __init__(self, day: date, draw: int) -> None:
        super().__init__(f"No deal with a par was found for {day} in Draw {draw}.")


class WorkersBusy(RuntimeError):
    """Too many jobs are waiting already."""


@dataclass(eq=False)
class _Job:
    call: tuple[Any, ...]
    quick: bool
    light: bool
    overdue: bool = False  # it has waited long enough for the first worker
    reply: asyncio.Future[Any] = field(default_factory=asyncio.Future)


@dataclass(eq=False)
class _Worker:
    process: Supervisor = field(default_factory=lambda: Supervisor("worker", low_priority=True))
    loaded: bool = False  # it has the compiled loops, or is still at it after `load_seconds`
    keep_until: float = math.inf


class Workers:
    """Tied to no event loop, and idle without any task or thread but that of `tend`."""

    max_waiting = 100  # of each kind, so that a rush of slow jobs never turns a quick one away
    wall_seconds = 30.0
    compile_seconds = 900.0
    load_seconds = 5.0  # a job waits this long for the compiled loops, and then runs plain
    overdue_seconds = 0.1  # a quick job waits this long for the first worker, then for any
    first_idle_seconds = 900.0
    spare_idle_seconds = 30.0

    def __init__(self, count: int = 2) -> None:
        if count < 1:
            raise ValueError(f"There must be at least one worker, not {count}.")
        self._workers = [_Worker() for _ in range(count)]
        self._line: list[_Job] = []
        self._busy: dict[_Worker, tuple[_Job, asyncio.Task[None]]] = {}
        self._compiler = Supervisor("compiler", low_priority=True)

    @property
    def pids(self) -> list[int]:
        return [pid for worker in self._workers if (pid := worker.process.pid)]

    @property
    def waiting(self) -> int:
        """Jobs that no worker has taken yet."""
        return len(self._line)

    async def run(
        self,
        function: Callable[[*_Args], _Result],
        /,
        *args: *_Args,
        quick: bool = False,
        light: bool = False,
    ) -> _Result:
        """Call a module-level function in a worker, and return or raise what it does.

        Quick jobs go first, and with several workers no slow one takes the first. A light job
        does without the compiled loops, unless its worker has them already.
        Raises WorkersBusy or WorkerFailed.
        """
        if sum(other.quick == quick for other in self._line) >= self.max_waiting:
            raise WorkersBusy(f"{self.max_waiting} jobs are waiting already.")
        self._line.append(job := _Job((function, *args), quick, light))
        self._hand_out()
        timer = asyncio.get_running_loop().call_later(self.overdue_seconds, self._widen, job)
        try:
            result: _Result = await job.reply
        finally:
            timer.cancel()
            if job in self._line:  # cancelled while it waited
                self._line.remove(job)
        return result

    async def tend(self) -> None:
        """Warm up, and from then on end the workers that are idle. It runs until cancelled."""
        await self.warm()
        while True:
            await asyncio.sleep(self.spare_idle_seconds / 10)
            await self.end_idle()

    async def warm(self) -> None:
        """Fill numba's cache, so that a worker loads in a second. Jobs run plain meanwhile.

        A process of its own does it, since one that has compiled stays twice as large.
        """
        try:
            with suppress(ChildFailed):
                await self._compiler.call(self.compile_seconds, jobs.compile_loops)
        finally:
            await self._compiler.stop()

    async def end_idle(self) -> None:
        for worker in self._workers:
            if worker not in self._busy and worker.keep_until <= time.monotonic():
                worker.keep_until = math.inf
                await worker.process.stop()

    async def close(self) -> None:
        """End the processes and fail the jobs in hand. A later job would start new ones."""
        line, self._line = self._line, []
        for job in (*line, *(job for job, _ in self._busy.values())):
            if not job.reply.done():
                job.reply.set_exception(WorkerFailed("The workers were closed."))
        tasks = [task for _, task in self._busy.values() if task.cancel()]
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(self._compiler.stop(), *(w.process.stop() for w in self._workers))

    def _widen(self, job: _Job) -> None:
        """A spare is got ready with an empty job, as the first worker may yet be free sooner."""
        job.overdue = True
        self._hand_out()
        first, *spares = self._workers
        if job.quick and job in self._line and self._is_ready(first, job):
            free = [spare for spare in spares if spare not in self._busy]
            if free and not any(other.call == _NOTHING for other, _ in self._busy.values()):
                self._give(free[0], empty := _Job(_NOTHING, False, job.light))
                empty.reply.cancel()

    def _is_ready(self, worker: _Worker, job: _Job) -> bool:
        return worker.process.pid is not None and not self._must_load(worker, job)

    def _must_load(self, worker: _Worker, job: _Job) -> bool:
        return not (job.light or worker.loaded or self._compiler.pid)

    def _may_take(self, job: _Job) -> list[_Worker]:
        first, *spares = self._workers
        if not job.quick:
            return spares or [first]
        return [first, *(spare for spare in spares if job.overdue and self._is_ready(spare, job))]

    def _hand_out(self) -> None:
        self._busy = {worker: held for worker, held in self._busy.items() if not held[1].done()}
        for job in sorted(self._line, key=lambda job: not job.quick):
            free = [worker for worker in self._may_take(job) if worker not in self._busy]
            if free and not job.reply.done():
                self._line.remove(job)
                self._give(free[0], job)

    def _give(self, worker: _Worker, job: _Job) -> None:
        # A task of its own, so that a caller who gives up leaves the worker to finish.
        self._busy[worker] = job, asyncio.create_task(self._serve(worker, job))

    async def _serve(self, worker: _Worker, job: _Job) -> None:
        try:
            result = await self._ask(worker, job)
            if not job.reply.done():
                job.reply.set_result(result)
        except asyncio.CancelledError:
            await worker.process.stop()
            raise
        except Exception as error:
            if not job.reply.done():
                job.reply.set_exception(error)
        if worker is not self._workers[0]:
            worker.keep_until = time.monotonic() + self.spare_idle_seconds
        elif not job.light:
            worker.keep_until = time.monotonic() + self.first_idle_seconds
        del self._busy[worker]
        self._hand_out()

    async def _ask(self, worker: _Worker, job: _Job) -> Any:
        call = partial(worker.process.call, self.wall_seconds)
        for _ in range(2):
            with suppress(ChildFailed):
                if worker.process.pid is None:
                    worker.loaded = False
                    await worker.process.stop()
                    await call(jobs.start_plain)
                if self._must_load(worker, job):
                    await call(speed.load_in_background, self.load_seconds)
                    worker.loaded = True
                return await call(*job.call)
        raise WorkerFailed(
            f"The job's worker died or took over {self.wall_seconds:g} seconds, twice."
        )
