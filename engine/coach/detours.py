"""A way to turn up a card that the quick player can't find, since it takes several cards back."""

from collections import deque

from engine.choices import Offer
from engine.coach.lines import taps_along
from engine.position import Position
from engine.solver.kernel import BOTTOMS
from engine.solver.state import Problem, Step
from engine.stock import has_unseen_stock

_MOST_STATES = 2000


def detour(position: Position) -> tuple[Offer, ...]:
    """Find the fewest taps that turn up a card, if any are found.

    It makes no detour where passes are limited, or while any stock card is unseen.
    """
    if position.rules.passes or has_unseen_stock(position) or not any(position.hidden):
        return ()
    problem = Problem(position)
    todo = deque([(problem.start, list[Step]())])
    seen = {problem.start}
    while todo and len(seen) < _MOST_STATES:
        state, steps = todo.popleft()
        for step in problem.steps(state):
            if step.card & state.anchors & ~problem.facts[BOTTOMS]:
                return taps_along(position, [*steps, step])
            after = problem.after(state, step)
            assert after is not None
            # In Draw 1 every card is in reach wherever drawing stands.
            key = after._replace(recycles=0, waste=after.waste if problem.draw == 3 else 0)
            if key not in seen:
                seen.add(key)
                todo.append((after, [*steps, step]))
    return ()
