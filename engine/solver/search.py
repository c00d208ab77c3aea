"""Runs the search under a budget of nodes, memory and time."""

import math
import time
from enum import StrEnum
from typing import NamedTuple

from engine.solver import kernel, speed
from engine.solver.kernel import FRAME, NO_LIMIT
from engine.solver.state import Step, Table, Way

# Primes, so that the key modulo the size spreads well.
_TABLE_SIZES = (1021, 8191, 65521, 524287, 4194301, 16777213)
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
        return cls(1 << 62, seconds)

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


def decide(table: Table, budget: Budget) -> Found:
    """Win with a rough line, a proved loss, or unknown."""
    return search(table, budget, table.limit)


def search(
    table: Table,
    budget: Budget,
    limit: int,
    nodes: int | None = None,
    *,
    ordered: bool = True,
    dice: int = 0,
) -> Found:
    """One search with at most `limit` recycles, spending at most `nodes` of the budget."""
    loops, draw, start = budget.loops, table.draw, table.start
    if limit == NO_LIMIT and (start.waste % draw == 0 or not table.position.stock):
        start = start._replace(waste=0)  # a recycle offers the same cards
    facts, stack = loops.array(table.facts), loops.zeros(FRAME * 128)
    stack[: kernel.KEY + 1] = (*start, table.key)
    sizes = iter(_TABLE_SIZES)
    seen = loops.zeros(next(sizes))
    nodes = min(loops.max_nodes, budget.nodes if nodes is None else nodes)
    at = spent = 0
    while (left := min(nodes - spent, budget.left)) > 0:
        if spent >= len(seen) // 2 and (size := next(sizes, 0)):
            old, seen = seen, loops.zeros(size)
            loops.rehash(old, seen, draw)
            del old
        if at + 2 * FRAME > len(stack):
            stack = loops.array([*stack, *[0] * len(stack)])
        room = len(seen) // 2 - spent
        share = min(left, loops.nodes_a_second // 200, room if room > 0 else left)
        outcome, at, unused = loops.search(
            facts, stack, seen, at, share, draw, limit, ordered, dice
        )
        spent += share - unused
        budget.spent += share - unused
        if outcome == kernel.LOST:
            return Found(Verdict.LOSS, [])
        if outcome == kernel.WON:
            kinds = stack[FRAME + kernel.KIND : at + FRAME : FRAME]
            cards = stack[FRAME + kernel.CARD : at + FRAME : FRAME]
            steps = [Step(_WAYS[kind], int(card)) for kind, card in zip(kinds, cards, strict=True)]
            return Found(Verdict.WIN, steps)
    return Found(Verdict.UNKNOWN, [])
