"""Lines of taps: making them from the solver's steps, and playing them."""

from collections.abc import Iterable

from engine.choices import Offer, offer_of
from engine.moves import DRAW, Move
from engine.position import Position
from engine.solver.lines import moves_of
from engine.solver.state import Step


def taps_along(position: Position, steps: list[Step]) -> tuple[Offer, ...]:
    """List the taps that take these steps, by the real rules."""
    taps: list[Offer] = []
    for at in range(len(steps)):
        taps += taps_in(position, moves := list(moves_of(position, steps, at)))
        position = position.play_all(moves)
    return tuple(taps)


def taps_in(position: Position, moves: Iterable[Move]) -> tuple[Offer, ...]:
    """Group moves as taps: each card move with the draws before it."""
    taps, draws = [], 0
    for move in moves:
        if move == DRAW:
            draws += 1
        else:
            taps.append(offer_of(position, move, draws))
            position, draws = position.play_all(taps[-1].moves), 0
    return tuple(taps)


def after(position: Position, *taps: Offer) -> Position:
    return position.play_all(move for tap in taps for move in tap.moves)
