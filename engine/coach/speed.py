"""The coach's inner loops, compiled whenever the solver's are, and how much it may think."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from engine.coach import kernel, network
from engine.solver import speed as solver_speed
from engine.solver.kernel import Numbers

_log = logging.getLogger(__name__)


class Loops(NamedTuple):
    solver: solver_speed.Loops
    explore: Callable[..., int]
    offer: Callable[..., int]
    imagine: Callable[..., None]
    foresee: Callable[..., int]
    work: int  # for one answer, well within a second


FULL_WORK = 2_000_000
PLAIN = Loops(
    solver_speed.PLAIN, kernel.explore, kernel.offer, kernel.imagine, kernel.foresee, work=12_000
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
def weights(loops: Loops, draw: int, limited: bool) -> Numbers:
    packed = network.packed(network.read_weights(network.path_of(draw, limited)))
    return loops.solver.array(packed)


@cache
def _compiled(solver: solver_speed.Loops) -> Loops:
    compiled = solver_speed.compiled
    try:
        solver_speed.make_callable(kernel)
        return Loops(
            solver,
            compiled(kernel.explore, "(array, array, int64, int64)"),
            compiled(kernel.offer, "(array, array, int64, int64, int64, int64)"),
            compiled(kernel.imagine, "(array, int64)"),
            compiled(kernel.foresee, "(array, array, int64, int64, int64)"),
            FULL_WORK,
        )
    except Exception:
        _log.warning("numba failed, so the plain coach is used.", exc_info=True)
        return PLAIN
