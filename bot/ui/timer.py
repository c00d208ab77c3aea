"""What the bot does by the clock. Each job runs apart, so that a slow one delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.play.services import Services
from bot.store.errors import StoreError
from bot.ui.dailies import post as daily_post
from bot.ui.dispatcher import UNREACHABLE
from bot.ui.servers import roll
from bot.ui.together import live

log = logging.getLogger(__name__)

TICK_SECONDS = 5
"""Also the least time between two edits of a race's standings."""
_RETRY_SECONDS = 30
# Of each kind. Keeps thousands of daily posts from crowding out taps and races.
_AT_ONCE = 8

_Key = tuple[str, int]


class Timer:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._running: dict[_Key, asyncio.Task[None]] = {}
        self._retry_at: dict[_Key, float] = {}
        self._lanes: dict[str, asyncio.Semaphore] = {}
        self._tidied_hour = 0
        self._stopping = False

    async def tick(self) -> None:
        """Start whatever is due. It never raises, as that would end the loop that calls it."""
        client, services, now = self._client, self._services, self._services.clock()
        self._retry_at = {key: at for key, at in self._retry_at.items() if at > now}
        self._start(("expiry", 0), services.games.expire)
        if services.presence.roll_due:
            self._start(("roll", 0), partial(roll.take_roll, client, services))
        if self._tidied_hour != now // 3600:
            self._start(("tidying", 0), self._tidy)
        try:
            for race_id in await services.races.to_redraw():
                if not self._start(("race", race_id), partial(self._update_race, race_id)):
                    services.races.redraw(race_id)
            for game_id in await services.coops.passed_on():
                self._start(
                    ("co-op", game_id), partial(live.update_coop, client, services, game_id)
                )
            for server in await services.posts.due():
                self._start(
                    ("post", server.id), partial(daily_post.send, client, services, server.id)
                )
        except StoreError as error:
            log.error("The database failed: %s", error)
        except Exception:
            log.exception("Unexpected error while looking for work that is due")

    async def finish(self, seconds: float) -> None:
        """Let the jobs under way end, and drop those that wait: they are found again later."""
        self._stopping = True
        if self._running:
            _, late = await asyncio.wait(self._running.values(), timeout=seconds)
            for task in late:
                task.cancel()

    async def _tidy(self) -> None:
        hour = int(self._services.clock() // 3600)
        await self._services.privacy.tidy()
        self._tidied_hour = hour

    async def _update_race(self, race_id: int) -> None:
        try:
            await live.update_race(self._client, self._services, race_id)
        except Exception:
            self._services.races.redraw(race_id)
            raise

    def _start(self, key: _Key, job: Callable[[], Awaitable[None]]) -> bool:
        if self._stopping or key in self._running or key in self._retry_at:
            return False
        self._running[key] = asyncio.create_task(self._run(key, job))
        return True

    async def _run(self, key: _Key, job: Callable[[], Awaitable[None]]) -> None:
        try:
            async with self._lanes.setdefault(key[0], asyncio.Semaphore(_AT_ONCE)):
                if not self._stopping:
                    await job()
        except Exception as error:
            self._retry_at[key] = self._services.clock() + _RETRY_SECONDS
            expected = isinstance(error, (*UNREACHABLE, StoreError))
            log.warning("%s %d failed, and will be retried: %s", *key, error, exc_info=not expected)
        finally:
            del self._running[key]
