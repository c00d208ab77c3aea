"""What the coach plays for under each kind of scoring."""

from typing import NamedTuple

from engine.coach import kernel
from engine.rules import Rules, Scoring
from engine.solver.kernel import Numbers


class Goal(NamedTuple):
    """A game is worth its highest score, or in Vegas its last, and `win` more if it is won."""

    code: int  # the kernel's
    win: int
    point: float  # what a standard point is worth here, so that one threshold suits every goal


_SCORE = Goal(kernel.FOR_SCORE, win=100, point=1)
_GOALS = {
    Scoring.VEGAS: Goal(kernel.FOR_MONEY, win=1, point=0.3),
    Scoring.RELAXED: Goal(kernel.FOR_WIN, win=600, point=1),
}


def goal_of(rules: Rules) -> Goal:
    return _GOALS.get(rules.scoring, _SCORE)


def write_rules(space: Numbers, rules: Rules) -> None:
    """Tell the kernel how cards are drawn, and what each event scores."""
    points = rules.points
    space[kernel.DRAW], space[kernel.GOAL] = rules.draw, goal_of(rules).code
    space[kernel.PAYS_COLUMN], space[kernel.PAYS_HOME] = points.waste_to_column, points.home
    space[kernel.PAYS_TURN_UP], space[kernel.PAYS_BACK] = points.turn_up, points.take_back
    space[kernel.PAYS_RECYCLE], space[kernel.PAYS_WIN] = points.recycle, goal_of(rules).win
