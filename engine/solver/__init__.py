"""A solver that sees every card. `solve`, `Solution` and `Verdict` are its public interface."""

from typing import NamedTuple

from engine.moves import Move
from engine.position import Position
from engine.solver.lines import POLISH_NODES, polished, real_moves
from engine.solver.search import Budget, Verdict, decide
from engine.solver.state import Table

__all__ = ["Solution", "Verdict", "solve"]


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]  # the rest of a winning line; empty unless the verdict is a win
    nodes: int


def solve(position: Position, *, nodes: int = 20_000_000, seconds: float | None = None) -> Solution:
    """Decide `position` under its own rules, giving up after `nodes` states or `seconds`.

    A winning line has been played through by `Position.play`. Loading the compiled search, which
    the first call does, is not counted in `seconds`.
    """
    budget, table = Budget(nodes, seconds), Table(position)
    verdict, steps = decide(table, budget)
    if verdict is not Verdict.WIN:
        return Solution(verdict, (), budget.spent)
    moves = real_moves(position, polished(table, steps, budget, POLISH_NODES))
    return Solution(verdict, tuple(moves), budget.spent)
