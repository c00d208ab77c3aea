"""The best way to win once every card has been seen."""

from typing import NamedTuple

from engine.choices import Offer
from engine.coach.lines import after, taps_along, taps_in
from engine.coach.sight import sight_of
from engine.coach.thinking import candidates, ranked
from engine.coach.trials import Trials
from engine.finish import finishing_line
from engine.solver.lines import polished
from engine.solver.search import Budget, Verdict, decide
from engine.solver.state import Problem

_SOLVER_NODES, _POLISH_NODES = 5000, 3000
_WORK = 10_000  # enough to play every move out once
_FINISH_WORTH = 5  # points that are not worth playing the rest by hand for


class Ending(NamedTuple):
    taps: tuple[Offer, ...]
    by_finish: bool = False  # Finish plays them all in one tap


def best_ending(trials: Trials) -> Ending | None:
    """Find the win with the highest score, preferring Finish if that scores nearly as much.

    Returns None if no win is found.
    """
    position = trials.position
    if moves := finishing_line(position):
        ending = Ending(taps_in(position, moves), by_finish=True)
    else:
        problem, budget = Problem(position), _budget(trials)
        verdict, steps = decide(problem, budget)
        if verdict is not Verdict.WIN:
            return None
        ending = Ending(taps_along(position, polished(problem, steps, budget, _POLISH_NODES)))
    if position.rules.points.waste_to_column:
        own = after(position, *(taps := _own_line(trials)))
        to_beat = after(position, *ending.taps).score + (_FINISH_WORTH if ending.by_finish else 0)
        if own.won and own.score > to_beat:
            return Ending(taps)
    return ending


def _budget(trials: Trials) -> Budget:
    return Budget(_SOLVER_NODES, loops=trials.loops.solver)


def can_win(trials: Trials) -> bool:
    position = trials.position
    return position.won or decide(Problem(position), _budget(trials)).verdict is Verdict.WIN


def _own_line(trials: Trials) -> tuple[Offer, ...]:
    """Play to the end by the quick player's moves. Unlike the solver, it plays for points."""
    taps: list[Offer] = []
    while options := ranked(trials, candidates(trials), _WORK):
        taps += (line := trials.taps_of(options[0]))
        trials = Trials(sight_of(after(trials.position, *line)), trials.loops)
    return tuple(taps)
