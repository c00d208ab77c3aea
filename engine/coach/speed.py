"""The coach's inner loops, compiled whenever the solver's are, and how much it may think."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.coach import kernel, lookahead, network
from engine.solver import speed as solver_speed
from engine.solver.kernel import Numbers

_log = logging.getLogger(__name__)


class Loops(NamedTuple):
    solver: solver_speed.Loops
    list_moves: Callable[..., int]
    list_every_move: Callable[..., int]
    rate: Callable[..., int]
    make: Callable[..., None]
    play_outs: Callable[..., None]
    explore: Callable[..., int]
    foresee: Callable[..., None]
    # Work is counted in moves rated.
    work: int  # for one answer
    marking_work: int  # for a game's accuracy and habits
    review_work: int  # for the rest of its review


PLAIN = Loops(
    solver_speed.PLAIN,
    kernel.list_moves,
    kernel.list_every_move,
    kernel.rate,
    kernel.make,
    kernel.play_outs,
    lookahead.explore,
    lookahead.foresee,
    work=5000,
    marking_work=12_000,
    review_work=48_000,
)

_loading = threading.Lock()


def fastest() -> Loops:
    """The best loops to hand. While another thread compiles, that is the plain ones."""
    return PLAIN if is_loading() else load()


def is_loading() -> bool:
    """Whether the solver or the coach is being compiled."""
    return _loading.locked() or solver_speed.is_loading()


def load() -> Loops:
    solver = solver_speed.load()
    return PLAIN if solver is solver_speed.PLAIN else _compiled(solver)


def load_in_background(wait_seconds: float) -> None:
    """Compile the solver and then the coach in a thread. Each is plain until it is done."""

    def work() -> None:
        try:
            load()
        finally:
            _loading.release()

    solver_speed.load_in_background()
    _loading.acquire()
    thread = threading.Thread(target=work, name="compile the coach", daemon=True)
    thread.start()
    thread.join(wait_seconds)


@cache
def weights(loops: Loops, path: Path) -> Numbers:
    return loops.solver.array(network.read_weights(path))


@cache
def _compiled(solver: solver_speed.Loops) -> Loops:
    compiled = solver_speed.compiled
    try:
        solver_speed.make_callable(kernel)
        solver_speed.make_callable(lookahead)
        return Loops(
            solver,
            compiled(kernel.list_moves, "(array,)"),
            compiled(kernel.list_every_move, "(array,)"),
            compiled(kernel.rate, "(array, array, int64)"),
            compiled(kernel.make, "(array, int64)"),
            compiled(kernel.play_outs, "(array, array, int64, int64, int64, int64)"),
            compiled(lookahead.explore, "(array, array, array, int64)"),
            compiled(lookahead.foresee, "(array, array, array, int64, int64, int64, int64)"),
            work=400_000,
            marking_work=800_000,
            review_work=3_500_000,
        )
    except Exception:
        _log.warning("numba failed, so the plain coach is used.", exc_info=True)
        return PLAIN
