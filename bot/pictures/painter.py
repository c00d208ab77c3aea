"""Gets boards painted off the event loop: by a process of their own, or failing that a thread.

A thread shares the interpreter's lock, which Pillow gives up and takes back some thirty times a
board. Under load that costs as much as the drawing.
"""

import asyncio
import logging
import pickle
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from bot.pictures.board import READY, Order, Painting, paint
from bot.workers.child import HEAD, framed
from bot.workers.pool import child_options

log = logging.getLogger(__name__)
T = TypeVar("T")

# More threads would only fight over the lock, and each keep memory of its own.
_THREAD = ThreadPoolExecutor(1, "boards")


class Painter:
    start_seconds = 60.0
    hung_seconds = 3.0
    respite_seconds = 1.0  # before a new process; it doubles while they keep dying, up to a minute

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._waiting: deque[asyncio.Future[Any]] = deque()  # answers come in the order asked

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def paint(self, order: Order) -> Painting:
        loop, process = asyncio.get_running_loop(), self._process
        if process is not None and process.stdin is not None:
            self._waiting.append(answer := loop.create_future())
            process.stdin.write(framed(pickle.dumps(order)))
            limit = loop.call_later(self.hung_seconds, _kill, process)
            try:
                if fields := await answer:
                    return Painting(*fields)
            finally:
                limit.cancel()
        return await loop.run_in_executor(_THREAD, paint, order)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(_THREAD, function, *args)

    @asynccontextmanager
    async def in_own_process(self) -> AsyncIterator[None]:
        keeper = asyncio.create_task(self._keep_one_running())
        try:
            yield
        finally:
            keeper.cancel()
            await asyncio.wait([keeper])

    async def _keep_one_running(self) -> None:
        loop, respite = asyncio.get_running_loop(), 0.0
        while True:
            began = loop.time()
            try:
                await self._listen()
            except (EOFError, OSError, asyncio.LimitOverrunError) as error:
                log.warning("The painter died, hung or did not start (%r); replacing it.", error)
            respite = min(respite * 2, 60) if loop.time() - began < 60 else 0
            await asyncio.sleep(respite := respite or self.respite_seconds)

    async def _listen(self) -> None:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", "bot.pictures.board", **child_options(low_priority=False)
        )
        assert process.stdout is not None
        try:
            async with asyncio.timeout(self.start_seconds):
                await process.stdout.readuntil(READY)
            self._process = process
            while True:
                size = int.from_bytes(await process.stdout.readexactly(HEAD))
                fields = pickle.loads(await process.stdout.readexactly(size))
                _settle(self._waiting.popleft(), fields)
        finally:
            self._process = None
            while self._waiting:
                _settle(self._waiting.popleft(), None)
            with suppress(TimeoutError):  # killing one that has just ended confuses asyncio
                await asyncio.wait_for(process.wait(), 1 if process.stdout.at_eof() else 0)
            _kill(process)
            await process.communicate()


def _settle(answer: asyncio.Future[Any], fields: object) -> None:
    if not answer.cancelled():
        answer.set_result(fields)


def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
