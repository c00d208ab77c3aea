"""Finish: the rest of a game whose column cards are all face up, in one tap.

This runs in the bot's own process, so it keeps to the plain search and to small budgets.
"""

from engine.moves import Move
from engine.position import Position
from engine.solver.lines import polished, real_moves
from engine.solver.search import Budget, Found, Search, Verdict
from engine.solver.speed import PLAIN
from engine.solver.state import Problem

_OFFER_NODES = 150
_LINE_NODES = 5000


def can_finish(position: Position) -> bool:
    """Whether every column card is face up and a short search finds a way to win."""
    if any(position.hidden) or position.won:
        return False
    # The lowest card not yet home is always uncovered, or a few draws away.
    if position.rules.draw == 1 and position.rules.passes is None:
        return True
    return _first_line(Problem(position)).verdict is Verdict.WIN


def finishing_line(position: Position) -> list[Move] | None:
    """The moves that Finish plays, with the fewest recycles found. None unless `can_finish`."""
    if not can_finish(position):
        return None
    problem = Problem(position)
    budget = Budget(_LINE_NODES * 3 // 2, loops=PLAIN)  # the rest is to avoid take-backs
    return real_moves(position, polished(problem, _first_line(problem).steps, budget, _LINE_NODES))


def _first_line(problem: Problem) -> Found:
    return Search(problem, Budget(_OFFER_NODES, loops=PLAIN), problem.limit).run(_OFFER_NODES)
