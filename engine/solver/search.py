"""Runs the search under a budget of nodes, memory and time."""

import math
import random
import time
from enum import StrEnum
from typing import NamedTuple

from engine.solver import kernel, speed
from engine.solver.kernel import FRAME, NO_LIMIT
from engine.solver.state import BIT, Problem, Step, Way

# Primes, so that the key modulo the size spreads well. A table grows when three quarters full.
# The fourth is large enough for the short cuts that `decide` tries within a time limit, so that
# only its thorough search takes 32 MiB.
_TABLE_SIZES = (1021, 8191, 65521, 524287, 4194301, 13340003)
# What the last table but one holds, in 32 MiB. A search gets to about 3 million in a player's time.
_TIMED_NODES = 3_100_000
_FIRST_NODES = 600
_PROBE_NODES = 300
_ROUND_NODES = 15_000
_WAYS = {
    kernel.SHIFTS: Way.COLUMN,
    kernel.PLACES: Way.COLUMN,
    kernel.UPS: Way.HOME,
    kernel.STOCK_UPS: Way.HOME,
    kernel.DOWNS: Way.BACK,
}


class Verdict(StrEnum):
    WIN = "win"
    LOSS = "loss"
    UNKNOWN = "unknown"


class Found(NamedTuple):
    verdict: Verdict
    steps: list[Step]


_UNKNOWN = Found(Verdict.UNKNOWN, [])


class Budget:
    """Nodes and wall time that several searches may share. Nodes alone give repeatable results."""

    def __init__(
        self, nodes: int, seconds: float | None = None, loops: speed.Loops | None = None
    ) -> None:
        self.loops = loops or speed.fastest()
        self.nodes = nodes
        self.spent = 0
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds

    @classmethod
    def of_seconds(cls, seconds: float) -> "Budget":
        loops = speed.fastest()
        return cls(1 << 62, seconds, loops._replace(max_nodes=min(loops.max_nodes, _TIMED_NODES)))

    def share(self, parts: int) -> "Budget":
        """A budget of its own with one part of the time that is left."""
        return Budget(self.nodes, (self.deadline - time.monotonic()) / parts, self.loops)

    def capped(self, nodes: int) -> "Budget":
        """A budget of its own with this many nodes and the same deadline."""
        return Budget(nodes, self.deadline - time.monotonic(), self.loops)

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() >= self.deadline

    @property
    def left(self) -> int:
        return 0 if self.out_of_time else self.nodes - self.spent


class Search:
    """One depth-first search with at most `limit` recycles, which can be paused and taken up."""

    def __init__(
        self, problem: Problem, budget: Budget, limit: int, seed: int = 0, take_backs: bool = True
    ) -> None:
        self._budget, self._draw, self._limit = budget, problem.draw, limit
        self._take_backs = take_backs
        self._dice = seed * 2654435761 % 2147483647
        loops, start = budget.loops, problem.start
        if limit == NO_LIMIT and (start.waste % problem.draw == 0 or not problem.position.stock):
            start = start._replace(waste=0)  # a recycle offers the same cards
        self._facts = loops.array(problem.facts)
        self._stack = loops.zeros(FRAME * 64)
        self._stack[: kernel.KEY + 1] = (*start, problem.key)
        self._sizes = iter(_TABLE_SIZES)
        self._seen = loops.zeros(next(self._sizes))
        self._at = self._spent = 0

    def run(self, nodes: int) -> Found:
        """Search up to `nodes` more states, within the budget and the limit on memory."""
        budget, loops = self._budget, self._budget.loops
        stop = min(self._spent + nodes, loops.max_nodes)
        while (left := min(stop - self._spent, budget.left)) > 0:
            share = min(left, loops.slice, self._make_room())
            outcome, self._at, unused, self._dice = loops.search(
                self._facts,
                self._stack,
                self._seen,
                self._at,
                share,
                self._draw,
                self._limit,
                self._take_backs,
                self._dice,
            )
            self._spent += share - unused
            budget.spent += share - unused
            if outcome == kernel.LOST:
                return Found(Verdict.LOSS, [])
            if outcome == kernel.WON:
                return Found(Verdict.WIN, self._steps())
        return _UNKNOWN

    def _make_room(self) -> int:
        """Grow what is full, and say how many more states the table takes."""
        loops = self._budget.loops
        if self._at + 2 * FRAME > len(self._stack):
            old, self._stack = self._stack, loops.zeros(4 * len(self._stack))
            self._stack[: len(old)] = old
        if self._spent >= len(self._seen) * 3 // 4:
            old, self._seen = self._seen, loops.zeros(next(self._sizes))
            loops.rehash(old, self._seen, self._draw)
        return len(self._seen) * 3 // 4 - self._spent

    def _steps(self) -> list[Step]:
        frames = self._budget.loops.listed(self._stack[FRAME : self._at + FRAME])
        moves = zip(frames[kernel.KIND :: FRAME], frames[kernel.CARD :: FRAME], strict=True)
        return [Step(_WAYS[kind], card) for kind, card in moves]


def decide(problem: Problem, budget: Budget) -> Found:
    """A win with a rough line, a proved loss, or unknown.

    Most positions need about a hundred states. For the rest, one thorough search takes turns with
    two short cuts: fresh starts in another order, and a proof that an easier game is lost.
    """
    thorough = Search(problem, budget, problem.limit)
    found, effort = thorough.run(_FIRST_NODES), 1
    while found is _UNKNOWN and budget.left and effort * _ROUND_NODES < budget.loops.max_nodes:
        found = lucky(problem, budget, problem.limit, range(8 * effort, 16 * effort))
        if found is _UNKNOWN and _lost_when_eased(problem, budget, effort):
            found = Found(Verdict.LOSS, [])
        if found is _UNKNOWN:
            found = thorough.run(effort * _ROUND_NODES)
        effort *= 3
    return thorough.run(budget.nodes) if found is _UNKNOWN else found


def lucky(
    problem: Problem, budget: Budget, limit: int, seeds: range, take_backs: bool = True
) -> Found:
    """Short searches in shuffled orders: a long one is often stuck behind one early mistake."""
    for seed in seeds:
        if not budget.left:
            break
        found = Search(problem, budget, limit, seed, take_backs).run(_PROBE_NODES)
        if found is not _UNKNOWN:
            return found
    return _UNKNOWN


def _lost_when_eased(problem: Problem, budget: Budget, effort: int) -> bool:
    """Give the player one free card or column after another, unless that makes the game winnable.

    A hard loss is usually a small deadlock among many moves that don't matter. With those gone it
    is soon proved, and what can't be won with the help can't be won without.
    """
    position = problem.position
    cards = sorted(position.waste + position.stock)
    columns = sorted(filter(None, position.columns), key=len)
    gifts = [BIT[card] for card in cards] + [BIT[pile[0]] for pile in columns]
    if effort > 1:
        random.Random(effort).shuffle(gifts)
    floating = 0
    for gift in (0, *gifts):
        eased = Problem(position, floating | gift)
        verdict = Search(eased, budget, NO_LIMIT).run(effort * _PROBE_NODES // 2 + 150).verdict
        if verdict is Verdict.LOSS:
            return True
        if verdict is Verdict.UNKNOWN:
            floating |= gift
        if (verdict is Verdict.WIN and not gift) or not budget.left:
            return False
    last_try = Search(Problem(position, floating), budget, NO_LIMIT)
    return last_try.run(effort * _PROBE_NODES * 15).verdict is Verdict.LOSS
