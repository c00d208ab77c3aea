"""Work done in a worker process on a player's behalf. Kept light, as workers import it."""

import time
from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from engine.cards import Card
from engine.game import Game
from engine.view import View, view_of

T = TypeVar("T")
Animator: TypeAlias = Callable[[Sequence[View], Sequence[Sequence[Card]]], bytes]
"""Draws a game from its views, and the cards that each move shifted."""


def timed(job: Callable[[], T]) -> tuple[T, float]:
    """The result, and the CPU seconds that it took."""
    began = time.thread_time()
    return job(), time.thread_time() - began


def animate(game: Game, draw: Animator) -> bytes:
    views = [view_of(position) for position in game.positions()]
    moved: list[list[Card]] = [[]]
    for move, view in zip(game.all_moves(), views[1:], strict=True):
        moved.append([move.card] if move.card >= 0 else list(view.fan[-1:]))
    return draw(views, moved)
