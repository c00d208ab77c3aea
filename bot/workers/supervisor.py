"""Starts a child process, passes it calls, and replaces it when it dies or hangs."""

import asyncio
import logging
import os
import pickle
import socket
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.workers.child import HEAD, framed

_log = logging.getLogger(__name__)


class ChildFailed(Exception):
    """The process died, hung or did not start. The next call starts another."""


class Supervisor:
    """Calls are sent without waiting for earlier ones, and answered in the same order.

    Unless it is `lasting`, it holds no task between calls, and so belongs to no event loop.
    """

    def __init__(self, name: str, *, low_priority: bool = False, lasting: bool = False) -> None:
        self._name, self._low_priority, self._lasting = name, low_priority, lasting
        self._child: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._answers: deque[tuple[asyncio.Future[bytes | None], float]] = deque()
        self._limit: asyncio.TimerHandle | None = None
        self._sending = asyncio.Lock()
        self.listener: asyncio.Task[None] | None = None

    @property
    def pid(self) -> int | None:
        return self._child[0].pid if self._child and self._child[0].poll() is None else None

    async def call(self, seconds: float, function: Callable[..., Any], *args: Any) -> Any:
        """Return or raise what the function does. If it takes `seconds`, the process is killed."""
        loop, request = asyncio.get_running_loop(), framed(pickle.dumps((function, args)))
        try:
            process, channel = self._child = self._child or _spawn(self._name, self._low_priority)
        except OSError as error:
            _log.warning("The %s did not start: %s", self._name, error)
            raise ChildFailed from error
        async with self._sending:
            if self._child != (process, channel):
                raise ChildFailed
            self._answers.append((answer := loop.create_future(), seconds))
            if len(self._answers) == 1:
                self._time_the_next()
            if self.listener is None or self.listener.done():
                self.listener = loop.create_task(self._listen(channel))
            try:
                with suppress(OSError):  # the listener finds that it has gone
                    await loop.sock_sendall(channel, request)
            except asyncio.CancelledError:
                process.kill()  # it has half a call
                raise
        reply = await answer
        if reply is None:
            raise ChildFailed
        result, raised = pickle.loads(reply)
        if raised is not None:
            raise raised
        return result

    async def stop(self) -> None:
        """End the process, and fail the calls that it has."""
        child, self._child = self._child, None
        listener, self.listener = self.listener, None
        if listener and listener is not asyncio.current_task():
            listener.cancel()
        while self._answers:
            self._settle(None)
        if child:
            process, channel = child
            process.kill()
            # Shielded, or a stop that is cancelled could leave a zombie.
            loop = asyncio.get_running_loop()
            await asyncio.shield(loop.run_in_executor(None, process.communicate))
            async with self._sending:
                channel.close()

    async def _listen(self, channel: socket.socket) -> None:
        loop, unread = asyncio.get_running_loop(), bytearray()
        with suppress(OSError):
            while chunk := await loop.sock_recv(channel, 2**16):
                unread += chunk
                while len(unread) >= (end := HEAD + int.from_bytes(unread[:HEAD])):
                    self._settle(bytes(unread[HEAD:end]))
                    del unread[:end]
                if not (self._answers or self._lasting):
                    return
        _log.warning("The %s died or hung; replacing it.", self._name)
        await self.stop()

    def _settle(self, reply: bytes | None) -> None:
        answer, _ = self._answers.popleft()
        if not answer.done():
            answer.set_result(reply)
        self._time_the_next()

    def _time_the_next(self) -> None:
        """A call's time starts with its turn, so that a long line is not taken for a hang."""
        if self._limit is not None:
            self._limit.cancel()
        if self._answers and self._child:
            _, seconds = self._answers[0]
            self._limit = asyncio.get_running_loop().call_later(seconds, self._child[0].kill)


def _spawn(name: str, low_priority: bool) -> tuple["subprocess.Popen[bytes]", socket.socket]:
    """A process that has none of Discord's secrets, and is out of reach of Ctrl-C."""
    environment = {key: os.environ[key] for key in os.environ if not key.startswith("DISCORD_")}
    environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    environment["OPENBLAS_NUM_THREADS"] = "1"
    # Or glibc keeps what a hard search or a large picture has freed.
    environment["MALLOC_MMAP_THRESHOLD_"] = str(2**20)
    environment["MALLOC_TRIM_THRESHOLD_"] = str(2**22)
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    options: dict[str, Any]
    if sys.platform == "win32":
        theirs.set_inheritable(True)
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if low_priority else 0
        options = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority,
            "startupinfo": subprocess.STARTUPINFO(
                lpAttributeList={"handle_list": [theirs.fileno()]}
            ),
        }
    else:
        # Not a new session: Linux would give that an equal share of the CPU, whatever its priority.
        options = {"process_group": 0, "pass_fds": [theirs.fileno()]}
    # Not multiprocessing: its children import the main module again, and it adds a third process.
    command = [sys.executable, "-P", "-m", "bot.workers.child", name, str(theirs.fileno())]
    with theirs:
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=2, env=environment, **options
        )
    if low_priority and sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + 10)
    return process, ours
