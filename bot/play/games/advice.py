"""Asking the workers on a player's behalf: hints, verdicts, reviews and replays."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from bot.play.allowances import Allowances, Cost
from bot.play.games.games import Games
from bot.play.memory import Recent
from bot.play.refusals import NoGame, Refusal, SlowDown
from bot.store.games import SavedGame
from bot.workers import jobs
from bot.workers.pool import Workers
from engine.solver import Verdict
from engine.solver.hints import Advice, advise
from engine.solver.review import Review, review, winnable

T = TypeVar("T")

# A second of a worker's time books this many of the player's, so one gets a tenth at most.
_SECONDS_PER_CPU_SECOND = 10
# Hints may be followed at any speed, but asking over and over with no move between is spam.
_SECONDS_TO_ASK_AGAIN = 3


class Adviser:
    def __init__(self, workers: Workers, games: Games, allowances: Allowances) -> None:
        self._workers = workers
        self._games = games
        self._allowances = allowances
        self._waiting: set[int] = set()
        self._last_asked: Recent[int, tuple[int, int]] = Recent(4000)  # a game and its version

    async def hints(self, asker: int, saved: SavedGame, auto_play: bool, all_: bool) -> Advice:
        ask = partial(advise, alternatives=all_)
        return await self._run(asker, Cost.HINT, ask, saved, saved.plan, auto_play)

    async def verdict(self, asker: int, saved: SavedGame) -> tuple[Verdict, str]:
        return await self._run(asker, Cost.HINT, winnable, saved, saved.plan)

    async def last_win(self, asker: int, saved: SavedGame) -> Review:
        return await self._run(asker, Cost.REVIEW, review, saved, saved.plan)

    async def ended_game(self, asker: int, game_id: int) -> SavedGame:
        """A finished game that this player may look into; their last one if `game_id` is 0."""
        if not game_id:
            return await self._games.last_ended(asker)
        saved = await self._games.get(game_id)
        if saved.player_id not in (asker, None) and await self._games.is_secret(saved):
            raise NoGame("That is someone else's game.")
        if not saved.outcome:
            raise Refusal("That game isn't over yet.")
        return saved

    async def review(self, asker: int, saved: SavedGame) -> Review:
        found = await self.last_win(asker, saved)
        if found.plan:
            await self._games.keep_plan(saved.id, found.plan)  # for playing on from there
        return found

    async def replay(self, asker: int, saved: SavedGame, theme: str) -> bytes:
        if not saved.game.moves:
            raise Refusal("That game has no moves to replay.")
        return await self._run(asker, Cost.REPLAY, jobs.animate, saved, theme)

    async def _run(
        self, asker: int, cost: Cost, function: Callable[..., T], saved: SavedGame, *args: Any
    ) -> T:
        if asker in self._waiting:
            raise SlowDown("I'm still working on your last request. One moment.")
        self._allowances.take(asker, cost)
        self._waiting.add(asker)
        try:
            job = partial(jobs.timed, function, saved.game, *args)
            result, seconds = await self._workers.run(job, quick=cost is Cost.HINT)
        finally:
            self._waiting.remove(asker)
        if cost is Cost.HINT:
            self._allowances.charge(asker, cost, seconds * _SECONDS_PER_CPU_SECOND)
            if self._last_asked.get(asker) == (saved.id, saved.version):
                self._allowances.charge(asker, cost, _SECONDS_TO_ASK_AGAIN)
            self._last_asked.put(asker, (saved.id, saved.version))
        return result
