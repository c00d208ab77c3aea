"""A solver that sees every card. `solve`, `Solution` and `Verdict` are its public interface."""

from typing import NamedTuple

from engine.errors import BadDeal
from engine.faults import DealFault
from engine.moves import Move
from engine.position import Position
from engine.solver.lines import polished, real_moves
from engine.solver.search import Budget, Verdict, decide
from engine.solver.state import Problem

__all__ = ["Solution", "Verdict", "solve"]


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]  # the rest of a winning line; empty unless the verdict is a win
    nodes: int


def solve(position: Position, *, nodes: int = 20_000_000, seconds: float | None = None) -> Solution:
    """Decide `position` under its own rules, giving up after `nodes` states or `seconds`.

    A winning line has been played through by `Position.play`. Loading the compiled search, which
    the first call does, is not counted in `seconds`. Raises BadDeal for a position that no deal
    leads to.
    """
    _check(position)
    budget, problem = Budget(nodes, seconds), Problem(position)
    verdict, steps = decide(problem, budget)
    if verdict is not Verdict.WIN:
        return Solution(verdict, (), budget.spent)
    moves = real_moves(position, polished(problem, steps, budget))
    return Solution(verdict, tuple(moves), budget.spent)


def _check(position: Position) -> None:
    """A position built by hand must fit the search's arrays, whose bounds numba doesn't check."""
    talon = position.stock + position.waste
    home = [card for suit, n in enumerate(position.foundations) for card in range(suit, 4 * n, 4)]
    if sorted([*b"".join(position.columns), *talon, *home]) != list(range(52)):
        raise BadDeal(DealFault.POSITION_NOT_52.of())
    if len(talon) > 24 or any(down > n for n, down in enumerate(sorted(position.hidden))):
        raise BadDeal(DealFault.POSITION_TOO_DEEP.of())
