"""Fresh deals, with a few kept ready so that nobody waits for the solver."""

import asyncio
import logging
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.workers import jobs
from bot.workers.pool import Workers
from engine.coach.playing import ParDeal, par_deal
from engine.deals import shuffled_deck
from engine.game import Game
from engine.puzzles.finding import find_puzzle, puzzles_in
from engine.puzzles.puzzle import Idea, Level, Puzzle
from engine.rules import Difficulty, Rules
from engine.solver.dealing import Deal, fresh_deal

log = logging.getLogger(__name__)

_Kind: TypeAlias = tuple[Rules, Difficulty]
_KEPT_READY = 3
_PUZZLE_SEARCHES = 10


@dataclass(eq=False, repr=False)
class Dealer:
    _workers: Workers
    _ready: defaultdict[_Kind, list[Deal]] = field(
        default_factory=lambda: defaultdict(list), init=False
    )
    _refills: dict[_Kind, asyncio.Task[None]] = field(default_factory=dict, init=False)

    async def deal(self, rules: Rules, difficulty: Difficulty) -> Deal:
        """A deal that nobody has seen, from the system's randomness."""
        if difficulty is Difficulty.RANDOM:
            return Deal(shuffled_deck(), "")
        kind = (Rules(rules.draw, rules.passes), difficulty)
        ready = self._ready[kind]
        deal = ready.pop() if ready else await self._fresh(kind, awaited=True)
        self._top_up(kind)
        return deal

    def stock_up(self) -> None:
        """Get the usual deals ready before anyone asks."""
        for draw in (1, 3):
            self._top_up((Rules(draw), Difficulty.WINNABLE))
        self._top_up((Rules(1), Difficulty.EASY))  # for newcomers

    async def par_deal(self, rules: Rules, difficulty: Difficulty, ahead: bool) -> ParDeal | None:
        """A fresh deal that the coach wins, or None if one short search found none.

        With `ahead` nobody is waiting, so there is no search until the coach is at full strength.
        """
        job = jobs.par_deal_once_ready if ahead else par_deal
        return await self._workers.run(job, rules, difficulty)

    async def puzzle(self, level: Level, avoid: frozenset[Idea]) -> Puzzle | None:
        """Make a puzzle with none of these ideas, or return None if some short searches fail."""
        for _ in range(_PUZZLE_SEARCHES):
            if found := await self._workers.run(find_puzzle, level, avoid):
                return found
        return None

    async def puzzles_in(self, game: Game) -> list[Puzzle]:
        """Find the mistakes in a finished game that make puzzles."""
        return await self._workers.run(puzzles_in, game)

    def stop(self) -> None:
        for task in self._refills.values():
            task.cancel()

    def _top_up(self, kind: _Kind) -> None:
        if kind not in self._refills:
            self._refills[kind] = asyncio.create_task(self._refill(kind))

    async def _fresh(self, kind: _Kind, awaited: bool) -> Deal:
        # With no pass limit, the plain loops find a deal sooner than the compiled ones load.
        light = kind[0].passes is None
        # A graded one can take a second, which no hint should wait behind.
        quick = awaited or (light and kind[1] is Difficulty.WINNABLE)
        return await self._workers.run(fresh_deal, *kind, quick=quick, light=light)

    async def _refill(self, kind: _Kind) -> None:
        try:
            while len(self._ready[kind]) < _KEPT_READY:
                self._ready[kind].append(await self._fresh(kind, awaited=False))
        except Exception as error:
            log.warning("Could not prepare a deal ahead: %r", error)
        finally:
            del self._refills[kind]
