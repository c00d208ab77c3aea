"""A plan is a winning line kept as short text, so that one hint follows on from the last.

`2:aB+c-c` is a line that ends with two recycles made; `:aB+c-c` is one not yet polished. A letter
is a card, which goes to a column, or with `+` home, or with `-` back from home.
"""

import re
from string import ascii_letters
from typing import NamedTuple

from engine.solver.lines import polished
from engine.solver.search import Budget, Found, Verdict, decide
from engine.solver.state import Problem, Step, Way

_SIGNS = {Way.COLUMN: "", Way.HOME: "+", Way.BACK: "-"}
_STEP_OF = {
    sign + letter: Step(way, 1 << n)
    for way, sign in _SIGNS.items()
    for n, letter in enumerate(ascii_letters)
}
_TEXT_OF = {step: text for text, step in _STEP_OF.items()}
_FORM = re.compile(r"([0-9]{0,4}):((?:[+-]?[a-zA-Z]){0,2000})")


class Route(NamedTuple):
    """A verdict and, with a win, every step from here and the plan that holds them."""

    verdict: Verdict
    steps: list[Step]
    plan: str


def written(steps: list[Step], recycles: int | None = None) -> str:
    return f"{'' if recycles is None else recycles}:{''.join(_TEXT_OF[step] for step in steps)}"


def check(problem: Problem, plan: str, budget: Budget) -> Found:
    """The verdict, by the plan if it still wins and else by a search."""
    steps, _ = _rest(problem, plan)
    return decide(problem, budget) if steps is None else Found(Verdict.WIN, steps)


def route(problem: Problem, plan: str, budget: Budget) -> Route:
    """The rest of the plan if it is as good as ever, and otherwise a polished new one."""
    steps, on_course = _rest(problem, plan)
    if steps is not None and on_course:
        return Route(Verdict.WIN, steps, plan)
    if steps is None:
        verdict, steps = decide(problem, budget)
        if verdict is not Verdict.WIN:
            return Route(verdict, [], plan)  # an Undo may make the old plan good again
    steps = polished(problem, steps, budget)
    recycles = problem.position.recycles + problem.end_of(steps).recycles
    return Route(Verdict.WIN, steps, written(steps, recycles))


def _rest(problem: Problem, plan: str) -> tuple[list[Step] | None, bool]:
    """What is left to do if the plan wins from here, and whether it needs no extra recycle."""
    form = _FORM.fullmatch(plan)
    if form is None:
        return None, False
    steps = [_STEP_OF[text] for text in re.findall(r"[+-]?.", form[2])]
    recycles_left = int(form[1] or -1) - problem.position.recycles
    # The board shows which steps are done, except around a take-back. Trying the latest start
    # first keeps hints from sending a card home and back for ever.
    starts = [0, *(n for n, step in enumerate(steps, 1) if step.way is Way.BACK)]
    detour = None
    for start in reversed(starts):
        rest: list[Step] = []
        if end := problem.follow(problem.start, steps[start:], rest):
            if end.recycles <= recycles_left:
                return rest, True
            detour = detour or rest
    return detour, False
