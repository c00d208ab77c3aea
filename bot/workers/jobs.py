"""Work done in a worker process on a player's behalf. Kept light, as workers import it."""

import time
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TypeAlias, TypeVar

from engine.cards import Card
from engine.coach import speed
from engine.coach.analysis import Analysis, analyse
from engine.coach.marking import Marks, marks_of
from engine.coach.playing import ParDeal, par_deal
from engine.game import Game
from engine.rules import Difficulty, Rules
from engine.solver import speed as solver_speed
from engine.solver.review import Review, review
from engine.view import View, view_of

_PLAIN_SOLVER_SECONDS = 1.0  # the plain coach may need the rest of a review's five
_MARKING_SECONDS = 1.0

T = TypeVar("T")
Animator: TypeAlias = Callable[[Sequence[View], Sequence[Sequence[Card]]], bytes]
"""Draws a game from its views, and the cards that each move shifted."""


def start_plain() -> None:
    """A worker's first call. Being in this module, it also imports what the later ones need."""
    solver_speed.hold_back()


def compile_loops() -> None:
    speed.load()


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


def look_back(game: Game, plan: str) -> tuple[Review | None, Analysis]:
    """The solver's review, unless the game was won, and the coach's."""
    if game.position.won:
        return None, analyse(game)
    plain = speed.fastest() is speed.PLAIN
    found = review(game, plan, _PLAIN_SOLVER_SECONDS if plain else None)
    exact = found.last_win is not None and found.first_loss == found.last_win + 1
    return found, analyse(game, found.last_win if exact else None)


def marks(games: Sequence[Game]) -> list[Marks]:
    """Mark the first of these games, as many as there is time for."""
    until = time.thread_time() + _MARKING_SECONDS
    return [marks_of(game) for game in takewhile(lambda _: time.thread_time() < until, games)]


def par_deal_once_ready(rules: Rules, difficulty: Difficulty) -> ParDeal | None:
    return None if speed.is_loading() else par_deal(rules, difficulty)
