"""Turns the search's rough line into one a person would play, and that into real moves."""

from collections.abc import Iterator

from engine.cards import KING, rank, stacks_on, suit
from engine.moves import DRAW, HOME, Move
from engine.position import Position
from engine.solver import kernel
from engine.solver.search import Budget, Search, Verdict, lucky
from engine.solver.state import BIT, CARD_AT, Problem, State, Step, Way


def polished(problem: Problem, steps: list[Step], budget: Budget, nodes: int = 0) -> list[Step]:
    """A winning line with no idle step, and as few recycles and take-backs as `nodes` find."""
    nodes = nodes or budget.loops.polish_nodes
    while recycles := problem.end_of(steps).recycles:
        fewer = _line_within(problem, budget, recycles - 1, nodes, take_backs=True)
        if fewer is None:
            break
        steps = fewer
    steps = _trimmed(problem, steps, budget)
    if any(step.way is Way.BACK for step in steps):
        recycles = problem.end_of(steps).recycles
        if direct := _line_within(problem, budget, recycles, nodes // 2, take_backs=False):
            return _trimmed(problem, direct, budget)
    return steps


def _line_within(
    problem: Problem, budget: Budget, recycles: int, nodes: int, take_backs: bool
) -> list[Step] | None:
    limit = min(recycles, kernel.MAX_RECYCLES)
    search = Search(problem, budget, limit, take_backs=take_backs)
    found = search.run(nodes // 12)
    if found.verdict is Verdict.UNKNOWN:
        found = lucky(problem, budget, limit, range(1, nodes // 500), take_backs)
    if found.verdict is Verdict.UNKNOWN:
        found = search.run(nodes // 3)
    return found.steps if found.verdict is Verdict.WIN else None


def _trimmed(problem: Problem, rough: list[Step], budget: Budget) -> list[Step]:
    """Drop steps, last first, for as long as the rest wins with no more recycles."""
    steps: list[Step] = []
    end = problem.end_of(rough, steps)
    again = True
    while again:
        again = False
        states = _states(problem, steps)
        taken_back = 0
        for at in reversed(range(len(steps))):
            if budget.out_of_time:
                return steps
            way, card = steps[at]
            taken_back |= card if way is Way.BACK else 0
            if way is Way.HOME and not card & taken_back:
                continue
            rest: list[Step] = []
            new_end = problem.follow(states[at], steps[at + 1 :], rest)
            if new_end and new_end.recycles <= end.recycles and at + len(rest) < len(steps):
                steps[at:], end, again = rest, new_end, bool(taken_back)
    return steps


def _states(problem: Problem, steps: list[Step]) -> list[State]:
    states = [problem.start]
    for step in steps:
        state = problem.after(states[-1], step)
        assert state is not None
        states.append(state)
    return states


def real_moves(position: Position, steps: list[Step]) -> list[Move]:
    """The moves of a whole winning line, each one made by the real rules to check it."""
    moves = []
    for at in range(len(steps)):
        for move in moves_of(position, steps, at):
            position = position.play(move)
            moves.append(move)
    assert position.won, "the solver's line does not win"
    return moves


def verify(problem: Problem, rough: list[Step]) -> None:
    """Play out a line that may leave the safe cards unsaid. Raises unless the real rules agree."""
    steps: list[Step] = []
    problem.end_of(rough, steps)
    real_moves(problem.position, steps)


def moves_of(position: Position, steps: list[Step], at: int = 0) -> Iterator[Move]:
    """The draws or the hop that `steps[at]` needs, then the move itself."""
    way, card = steps[at].way, CARD_AT[steps[at].card]
    if card in position.stock or card in position.waste:
        yield from [DRAW] * _presses(position, card)
    if way is not Way.HOME:
        yield Move(card, _target(position, card, steps, at))
        return
    for pile in position.columns:
        if card in pile[:-1]:
            cover = pile[pile.index(card) + 1]
            yield Move(cover, _target(position, cover, steps, at))
    yield Move(card, HOME)


def _presses(position: Position, card: int) -> int:
    draw, waste = position.rules.draw, len(position.waste)
    place = (position.waste + position.stock).index(card) + 1
    ahead = place - waste
    if ahead == len(position.stock) or (ahead >= 0 and ahead % draw == 0):
        return -(-ahead // draw)
    return -(-len(position.stock) // draw) + 1 + place // draw


def _target(position: Position, card: int, steps: list[Step], at: int) -> int:
    columns = position.columns
    if rank(card) == KING:
        return columns.index(b"")
    takers = [n for n, pile in enumerate(columns) if pile and stacks_on(card, pile[-1])]
    if len(takers) == 2:
        # Leave uncovered the twin that goes home first, which saves a hop.
        first, second = (BIT[columns[n][-1]] for n in takers)
        for step in steps[at:]:
            if step.way is Way.HOME and step.card in (first, second):
                return takers[step.card == first]
    return min(takers, key=lambda n: position.foundations[suit(columns[n][-1])])
