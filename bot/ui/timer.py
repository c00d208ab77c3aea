"""Does what is due, and brings stale messages up to date. A slow job delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.facts.errors import StoreError
from bot.play.games.news import Notice
from bot.play.refusals import Refusal
from bot.play.schedule import Job, Work
from bot.play.services import Services
from bot.ui.core.language import for_everyone
from bot.ui.core.posting import UNREACHABLE
from bot.ui.core.stale import StaleMessages
from bot.ui.dailies import live_post
from bot.ui.dailies import post as daily_post
from bot.ui.events import post as event_post
from bot.ui.games.board import board_message
from bot.ui.servers import roles, roll
from bot.ui.together import live
from bot.words.languages import language_of
from bot.words.saying import speaking
from bot.workers.pool import WorkerFailed, WorkersBusy

log = logging.getLogger(__name__)

TICK_SECONDS = 5
"""Also the least time between two edits of a race's standings."""
_RETRY_SECONDS = 30
# Of each kind. Keeps thousands of daily posts from crowding out taps and races.
_AT_ONCE = 8
# These are long, and are cancelled when the bot stops.
_SEARCHES = (Work.DAILY_DEALS, Work.EVENT_DEALS, Work.PUZZLES, Work.MISTAKES)

_Key = tuple[str, int]
_Task = Callable[[], Awaitable[None]]


class Timer:
    # Between the starts of two daily posts or edits of them. Any faster, and taps would feel it.
    post_seconds = 0.1

    def __init__(self, client: discord.Client, services: Services, stale: StaleMessages) -> None:
        self._client = client
        self._services = services
        self._stale = stale
        self._running: dict[_Key, asyncio.Task[None]] = {}
        self._retry_at: dict[_Key, float] = {}
        self._lanes: dict[str, asyncio.Semaphore] = {}
        self._next_post = 0.0
        self._stopping = False

    async def tick(self) -> None:
        """Start whatever is due. It never raises, as that would end the loop that calls it."""
        services, stale, now = self._services, self._stale, self._services.monotonic()
        self._retry_at = {key: at for key, at in self._retry_at.items() if at > now}
        try:
            if stale.every_race:
                stale.every_race = False
                try:
                    stale.races.update(await services.races.unannounced())
                except StoreError:
                    stale.every_race = True
                    raise
            for job in await services.schedule.due():
                self._start(job, partial(self._do, job))
            self._update_stale()
        except StoreError as error:
            log.error("The database failed: %s", error)
        except Exception:
            log.exception("Unexpected error while looking for work that is due")

    async def finish(self, seconds: float) -> None:
        """Let the jobs under way end, and drop those that wait: they are found again later."""
        self._stopping = True
        for (work, _), task in self._running.items():
            if work in _SEARCHES:
                task.cancel()
        if self._running:
            _, late = await asyncio.wait(self._running.values(), timeout=seconds)
            for task in late:
                task.cancel()

    async def _do(self, job: Job) -> None:
        client, services = self._client, self._services
        match job.work:
            case Work.EXPIRY:
                await services.games.expire()
                self._update_timed_out()
            case Work.TIDYING:
                await services.privacy.tidy()
            case Work.DAILY_DEALS:
                await services.daily_deals.prepare()
            case Work.PUZZLES:
                await services.puzzle_supply.prepare()
            case Work.MISTAKES:
                await services.mistakes.search()
            case Work.ROLL:
                await roll.take_roll(client, services)
            case Work.MEMBERS:
                await roll.check_members(client, services, job.id)
            case Work.ROLES:
                await roles.move(client, services, job.id)
            case Work.RACE:
                await self._update_race(job.id)
            case Work.IDLE_TURN:
                await live.update_coop(client, services, job.id, Notice.IDLE_TURN_PASSED)
            case Work.POST:
                await self._wait_to_post()
                async with for_everyone(client, services, job.id):
                    await daily_post.send(client, services, job.id)
            case Work.POST_EDIT:
                await self._wait_to_post()
                await live_post.update(client, services, job.id)
            case Work.EVENT_END:
                await services.events.close(job.id)
            case Work.EVENT_POST:
                await event_post.send(client, services, job.id)
            case Work.EVENT_DEALS:
                await services.event_deals.prepare()
        services.schedule.done(job)

    async def _wait_to_post(self) -> None:
        now = asyncio.get_running_loop().time()
        turn = max(now, self._next_post)
        self._next_post = turn + self.post_seconds
        await asyncio.sleep(turn - now)

    def _update_stale(self) -> None:
        """Start updating the stale messages. One whose job can't start now stays noted."""
        for race_id in list(self._stale.races):
            self._start(Job(Work.RACE, race_id), partial(self._update_race, race_id))
        for game_id in list(self._stale.coops):
            self._start(("co-op", game_id), partial(self._update_coop, game_id))
        self._update_timed_out()

    def _update_timed_out(self) -> None:
        for game_id in list(self._stale.timed_out):
            self._start(("board", game_id), partial(self._show_result, game_id))

    async def _update_race(self, race_id: int) -> None:
        self._stale.races.discard(race_id)
        try:
            await live.update_race(self._client, self._services, race_id)
        except Exception:
            self._stale.races.add(race_id)
            raise

    async def _update_coop(self, game_id: int) -> None:
        if state := self._stale.coops.pop(game_id, None):
            try:
                await live.update_coop(self._client, self._services, game_id)
            except Exception:
                self._stale.coops.setdefault(game_id, state)
                raise

    async def _show_result(self, game_id: int) -> None:
        self._stale.timed_out.discard(game_id)
        if edit := self._stale.before_deadline.pop(game_id, None):
            with suppress(Refusal):
                board = await self._services.boards.show(game_id)
                with speaking(language_of(board.owner.reads)):
                    await edit(await board_message(self._services, board))

    def _start(self, key: _Key, task: _Task) -> None:
        if not (self._stopping or key in self._running or key in self._retry_at):
            self._running[key] = asyncio.create_task(self._run(key, task))

    async def _run(self, key: _Key, task: _Task) -> None:
        try:
            async with self._lanes.setdefault(key[0], asyncio.Semaphore(_AT_ONCE)):
                if not self._stopping:
                    await task()
        except Exception as error:
            self._retry_at[key] = self._services.monotonic() + _RETRY_SECONDS
            expected = isinstance(error, (*UNREACHABLE, StoreError, WorkerFailed, WorkersBusy))
            log.warning("%s %d failed, and will be retried: %s", *key, error, exc_info=not expected)
        finally:
            del self._running[key]
