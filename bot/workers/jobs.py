"""Work done in a worker process on a player's behalf. Kept light, as workers import it."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from engine.cards import Card
from engine.game import Game
from engine.view import view_of

T = TypeVar("T")


def timed(function: Callable[..., T], *args: Any) -> tuple[T, float]:
    """The result, and the CPU seconds that it took."""
    began = time.thread_time()
    return function(*args), time.thread_time() - began


def animate(game: Game, theme: str) -> bytes:
    from bot.pictures.replay import replay_job

    views = [view_of(position) for position in game.positions()]
    moved: list[list[Card]] = [[]]
    for move, view in zip(game.all_moves(), views[1:], strict=True):
        moved.append([move.card] if move.card >= 0 else list(view.fan[-1:]))
    return replay_job(theme)(views, moved)
