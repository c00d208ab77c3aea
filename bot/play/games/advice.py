"""Asking the workers about a game on a player's behalf, within their allowance."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.play.allowances import Allowances, Cost
from bot.play.games.refusals import GameRefusal
from bot.play.refusals import SlowDown
from bot.store.games import SavedGame
from bot.workers import jobs
from bot.workers.pool import Workers
from engine.coach import advice as coaching
from engine.coach.analysis import Analysis
from engine.coach.marking import Marks
from engine.coach.sight import sight_of
from engine.hints import Advice, advise
from engine.solver import Verdict
from engine.solver.review import Review, review, winnable

T = TypeVar("T")

# A second of a worker's time books this many of the player's, so one gets a tenth at most.
_SECONDS_PER_CPU_SECOND = 10
# Asking over and over with no move between is spam, so it costs more.
_SECONDS_TO_ASK_AGAIN = 3


@dataclass(eq=False, repr=False)
class Adviser:
    _workers: Workers
    _allowances: Allowances
    _waiting: set[int] = field(default_factory=set, init=False)
    # Game and version.
    _last_asked: LRUCache[int, tuple[int, int]] = field(
        default_factory=lambda: LRUCache(4000), init=False
    )

    async def hints(self, asker: int, saved: SavedGame, auto_play: bool, all_: bool) -> Advice:
        job = partial(advise, saved.game, saved.plan, auto_play, all_)
        return await self._run_quick(asker, saved, job)

    async def verdict(self, asker: int, saved: SavedGame) -> tuple[Verdict, str]:
        return await self._run_quick(asker, saved, partial(winnable, saved.game, saved.plan))

    async def coach(self, asker: int, saved: SavedGame) -> coaching.Advice:
        """Ask the coach for a move. The worker is sent only what the player has seen."""
        job = partial(coaching.advise, sight_of(saved.game.position))
        return await self._run_quick(asker, saved, job)

    async def analysis(self, asker: int, saved: SavedGame) -> tuple[Review | None, Analysis]:
        job = partial(jobs.look_back, saved.game, saved.plan)
        return (await self._run(asker, Cost.REVIEW, job))[0]

    async def marks(self, asker: int, games: list[SavedGame]) -> list[Marks]:
        job = partial(jobs.marks, [saved.game for saved in games])
        return (await self._run(asker, Cost.ACCURACY, job))[0]

    async def last_win(self, asker: int, saved: SavedGame) -> Review:
        found, _ = await self._run(asker, Cost.REVIEW, partial(review, saved.game, saved.plan))
        return found

    async def replay(self, asker: int, saved: SavedGame, draw: jobs.Animator) -> bytes:
        animation, _ = await self._run(asker, Cost.REPLAY, partial(jobs.animate, saved.game, draw))
        return animation

    async def _run_quick(self, asker: int, saved: SavedGame, job: Callable[[], T]) -> T:
        result, seconds = await self._run(asker, Cost.HINT, job)
        self._allowances.charge(asker, Cost.HINT, seconds * _SECONDS_PER_CPU_SECOND)
        if self._last_asked.get(asker) == (saved.id, saved.version):
            self._allowances.charge(asker, Cost.HINT, _SECONDS_TO_ASK_AGAIN)
        self._last_asked[asker] = (saved.id, saved.version)
        return result

    async def _run(self, asker: int, cost: Cost, job: Callable[[], T]) -> tuple[T, float]:
        """Run a job in a worker, and return its result and the CPU seconds that it took."""
        if asker in self._waiting:
            raise SlowDown(GameRefusal.STILL_THINKING)
        self._allowances.take(asker, cost)
        self._waiting.add(asker)
        try:
            quick, light = cost is Cost.HINT, cost is Cost.REPLAY
            return await self._workers.run(jobs.timed, job, quick=quick, light=light)
        finally:
            self._waiting.remove(asker)
