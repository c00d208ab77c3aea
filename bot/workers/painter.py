"""Gets pictures drawn off the event loop: by a process of their own, or failing that a thread.

A thread shares the interpreter's lock, which Pillow gives up and takes back some thirty times a
board. Under load that costs as much as the drawing.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar, TypeVarTuple, cast

from bot.workers.supervisor import ChildFailed, Supervisor

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")

# More threads would only fight over the lock, and each keep memory of its own.
_THREAD = ThreadPoolExecutor(1, "painter")


class Painter:
    start_seconds = 60.0
    hung_seconds = 3.0
    respite_seconds = 1.0  # before a new process; it doubles while they keep dying, up to a minute

    def __init__(self) -> None:
        self._process = Supervisor("painter", lasting=True)
        self._warm: asyncio.Task[None] | None = None  # the listener of a process that is ready

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._is_ready() else None

    async def run(self, function: Callable[[*_Args], _Result], /, *args: *_Args) -> _Result:
        """Call a module-level function, or a partial of one. It sees no context variable."""
        if self._is_ready():
            with suppress(ChildFailed):
                return cast(_Result, await self._process.call(self.hung_seconds, function, *args))
        return await asyncio.get_running_loop().run_in_executor(_THREAD, function, *args)

    @asynccontextmanager
    async def in_own_process(self, warm_up: Callable[[], object]) -> AsyncIterator[None]:
        """Each new process calls `warm_up` before it is given any picture."""
        keeper = asyncio.create_task(self._keep_one_running(warm_up))
        try:
            yield
        finally:
            keeper.cancel()
            await asyncio.wait([keeper])
            await self._process.stop()

    def _is_ready(self) -> bool:
        return self._warm is not None and self._warm is self._process.listener

    async def _keep_one_running(self, warm_up: Callable[[], object]) -> None:
        loop, respite = asyncio.get_running_loop(), 0.0
        while True:
            began = loop.time()
            try:
                await self._process.call(self.start_seconds, warm_up)
                if listener := self._process.listener:
                    self._warm = listener
                    await asyncio.shield(listener)
            except ChildFailed:
                pass
            except Exception as error:
                _log.warning("The painter could not warm up: %r", error)
                await self._process.stop()
            respite = min(respite * 2, 60) if loop.time() - began < 60 else 0
            await asyncio.sleep(respite := respite or self.respite_seconds)
