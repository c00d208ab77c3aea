"""Turns a choice into taps, in the order that costs the fewest recycles."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.choices import Offer, offer_of
from engine.moves import DRAW
from engine.position import Position
from engine.solver import kernel
from engine.solver.lines import moves_of
from engine.solver.state import BIT, Problem, State, Step, Way
from engine.stock import has_unseen_stock


class Line(NamedTuple):
    """It ends with the first tap that shows a card, if not before."""

    steps: tuple[Step, ...]
    taps: tuple[Offer, ...]
    score: int  # after it


def line_of(problem: Problem, steps: Sequence[Step], then: Offer | None = None) -> Line:
    """Play `steps` by the real rules, with the safe cards that they leave unsaid."""
    position = problem.position
    ordered = list(_in_order(problem, list(steps)))
    taps = []
    for at in range(len(ordered)):
        draws = 0
        for move in list(moves_of(position, ordered, at)):
            if move == DRAW:
                draws += 1
                continue
            taps.append(offer_of(position, move, draws))
            position = position.play_all(taps[-1].moves)
    return Line(tuple(ordered), (*taps, then) if then else tuple(taps), position.score)


def _is_free(position: Position) -> bool:
    return position.rules.draw == 1 and not position.rules.passes and not has_unseen_stock(position)


def _in_order(problem: Problem, steps: list[Step]) -> Iterator[Step]:
    """Safe column cards first. Where the stock is free, its cards as drawing comes to them."""
    state: State | None = problem.start
    # The solver's lines, which start where no card is face down, come in a good order.
    free = _is_free(problem.position) and any(problem.position.hidden)
    while state:
        if rising := _rising(problem, state, stock=0):
            step = Step(Way.HOME, rising)
        elif free and (found := _soonest(problem, state, steps)):
            step = found
        elif steps:
            step = steps[0]
        else:
            return
        if step in steps:
            steps.remove(step)
        yield step
        if step.card & state.anchors & ~problem.facts[kernel.BOTTOMS]:
            return
        state = problem.after(state, step)
    raise AssertionError("The coach's line is not legal.")


def _rising(problem: Problem, state: State, stock: int) -> int:
    """A safe card that goes home now and turns nothing up, from a column or from `stock`."""
    bottoms = ~state.anchors | problem.facts[kernel.BOTTOMS]
    cards = state.up & bottoms & kernel.bare(state.up, state.anchors) | stock
    cards &= kernel.wanted(state.home) & kernel.safe(state.home)
    return cards & -cards


def _soonest(problem: Problem, state: State, steps: list[Step]) -> Step | None:
    """The step that takes the fewest draws and spoils none of the others."""
    talon = [BIT[card] for card in problem.position.waste + problem.position.stock]
    talon = [card for card in talon if card & state.stock]
    top = max(state.waste - 1, 0)
    draws = {card: n for n, card in enumerate(talon[top:] + talon[:top], 1)}
    spare = kernel.wanted(state.home) & kernel.safe(state.home)
    safe = [Step(Way.HOME, card) for card in talon if card & spare]
    # The last step shows a card, so it stays last.
    for step in sorted([*(steps[:-1] or steps), *safe], key=lambda step: draws.get(step.card, 0)):
        after = problem.after(state, step)
        rest = steps.copy()
        if step in rest:
            rest.remove(step)
        if after and (step in safe or _is_legal(problem, after, rest)):
            return step
    return None


def _is_legal(problem: Problem, start: State, steps: list[Step]) -> bool:
    state: State | None = start
    for step in steps:
        while state and (rising := _rising(problem, state, state.stock)):
            state = problem.after(state, Step(Way.HOME, rising))
        state = state and problem.after(state, step)
    return state is not None
