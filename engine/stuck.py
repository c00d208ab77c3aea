"""Whether a game has no useful move left, judged only by the cards the player has seen."""

from engine.position import Position
from engine.solver.kernel import BOTTOMS
from engine.solver.state import Problem, Way
from engine.stock import has_unseen_stock

_MAX_STATES = 150


def is_stuck(position: Position) -> bool:
    """True only if nothing can turn up a card or get more cards home, however roundabout.

    Take-backs, partial runs and every pass left are considered. A stock card that can be played
    as things stand counts as useful, and so does anything too tangled to follow to its end.
    """
    if position.won or has_unseen_stock(position) or position.can_turn_up():
        return False
    problem = Problem(position)
    start, home = problem.start, position.home
    seen, todo = {start}, [start]
    while todo:
        state = todo.pop()
        for step in problem.steps(state):
            if step.card & state.anchors & ~problem.facts[BOTTOMS]:
                return False
            if step.way is Way.HOME and state.home.bit_count() == home:
                return False
            if state is start and step.card & state.stock:
                return False
            after = problem.after(state, step)
            if after and after not in seen:
                seen.add(after)
                todo.append(after)
        if len(seen) > _MAX_STATES:
            return False
    return True
