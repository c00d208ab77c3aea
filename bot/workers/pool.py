"""Low-priority processes for work that would hold up taps: dealing, hints, reviews, replays."""

import asyncio
import contextlib
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar, TypeVarTuple

from bot.workers.child import receive, send
from engine.solver import speed

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")


class WorkerFailed(RuntimeError):
    """A job's worker died or hung twice, or the workers were closed under it."""


class WorkersBusy(RuntimeError):
    """Too many jobs are waiting already."""


@dataclass(eq=False)
class _Job:
    request: bytes
    quick: bool
    only: "_Worker | None" = None
    reply: Future[bytes] = field(default_factory=Future)


class _Worker:
    """One process, started when first needed and again whenever it has gone."""

    def __init__(self) -> None:
        self.job: _Job | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False
        self._lock = threading.Lock()

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process and process.poll() is None else None

    def ask(self, request: bytes, seconds: float) -> bytes:
        """Blocks until the reply. Tries a second time with a new process."""
        for _ in range(2):
            try:
                return self._ask_once(request, seconds)
            except (EOFError, OSError, ValueError) as error:
                self.stop()
                if self._retired:
                    raise WorkerFailed("The workers were closed.") from None
                _log.warning("A worker died, hung or did not start (%r); replacing it.", error)
        raise WorkerFailed(f"The job's worker died or took over {seconds:g} seconds, twice.")

    def stop(self, for_good: bool = False) -> None:
        with self._lock:
            self._retired |= for_good
            process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with contextlib.suppress(OSError):
                    pipe.close()

    def _ask_once(self, request: bytes, seconds: float) -> bytes:
        if self.pid is None:
            self.stop()
        with self._lock:
            if self._retired:
                raise EOFError
            process = self._process = self._process or _spawn()
        assert process.stdin and process.stdout
        limit = threading.Timer(seconds, process.kill)
        limit.daemon = True
        limit.start()
        try:
            send(process.stdin, request)
            return receive(process.stdout)
        finally:
            limit.cancel()


def _spawn() -> "subprocess.Popen[bytes]":
    # Not multiprocessing: its children import the main module again, and it adds a third process.
    command = [sys.executable, "-P", "-m", "bot.workers.child"]
    return subprocess.Popen(command, **child_options(low_priority=True))


def child_options(low_priority: bool) -> dict[str, Any]:
    """For a process that talks over pipes, has no token, and is out of reach of Ctrl-C."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",
    }
    environment.pop("DISCORD_TOKEN", None)
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment}
    if sys.platform == "win32":  # elsewhere a worker lowers its own priority
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS * low_priority
        return options | {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
    # Not a new session: Linux would give that an equal share of the CPU, whatever its priority.
    return options | {"process_group": 0}


class Workers:
    """Tied to no event loop, and idle without any task or thread."""

    max_waiting = 100  # of each kind, so that a rush of slow jobs never turns a quick one away
    wall_seconds = 30.0

    def __init__(self, count: int = 2) -> None:
        if count < 1:
            raise ValueError(f"There must be at least one worker, not {count}.")
        self._workers = [_Worker() for _ in range(count)]
        self._line: list[_Job] = []
        self._lock = threading.RLock()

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
        result: _Result = await self._submit(_Job(pickle.dumps((function, args)), quick))
        return result

    async def warm(self) -> None:
        """Start every worker and wait until its search is compiled. Jobs run meanwhile."""
        request = pickle.dumps((speed.is_loading, ()))

        async def until_ready(worker: _Worker) -> None:
            with contextlib.suppress(WorkerFailed, WorkersBusy):
                while await self._submit(_Job(request, quick=True, only=worker)):
                    await asyncio.sleep(0.1)

        await asyncio.gather(*map(until_ready, self._workers))

    async def close(self) -> None:
        """End the processes and fail the jobs in hand. A later job would start new ones."""
        with self._lock:
            line, self._line = self._line, []
            old, self._workers = self._workers, [_Worker() for _ in self._workers]
        for job in line:
            if job.reply.set_running_or_notify_cancel():
                job.reply.set_exception(WorkerFailed("The workers were closed."))
        await asyncio.gather(*(asyncio.to_thread(worker.stop, True) for worker in old))

    async def _submit(self, job: _Job) -> Any:
        with self._lock:
            if job.only and job.only not in self._workers:
                raise WorkerFailed("The workers were closed.")
            if sum(other.quick == job.quick for other in self._line) >= self.max_waiting:
                raise WorkersBusy(f"{self.max_waiting} jobs are waiting already.")
            self._line.append(job)
            self._hand_out()
        try:
            result, error = pickle.loads(await asyncio.wrap_future(job.reply))
        finally:
            with self._lock:
                if job in self._line:  # cancelled while it waited
                    self._line.remove(job)
        if error is not None:
            raise error
        return result

    def _hand_out(self) -> None:
        for job in sorted(self._line, key=lambda job: not job.quick):
            free = [w for w in self._workers if w.job is None and job.only in (None, w)]
            slow = sum(w.job is not None and not w.job.quick for w in self._workers)
            if not free or (not job.quick and slow >= max(1, len(self._workers) - 1)):
                continue
            self._line.remove(job)
            if job.reply.set_running_or_notify_cancel():
                free[0].job = job
                threading.Thread(target=self._serve, args=(free[0], job), daemon=True).start()

    def _serve(self, worker: _Worker, job: _Job) -> None:
        reply: bytes | Exception
        try:
            reply = worker.ask(job.request, self.wall_seconds)
        except Exception as error:
            reply = error
        with self._lock:
            worker.job = None
            self._hand_out()
        if isinstance(reply, bytes):
            job.reply.set_result(reply)
        else:
            job.reply.set_exception(reply)
