"""Which copy of the inner loops runs: compiled by numba where it is installed, else plain Python.

numba and numpy are imported by the first search that wants them, never by importing this module.
"""

import contextlib
import logging
import os
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from engine.solver import kernel
from engine.solver.kernel import Numbers

_log = logging.getLogger(__name__)


class Loops(NamedTuple):
    search: Callable[..., tuple[int, int, int, int]]
    rehash: Callable[..., None]
    casual_wins: Callable[..., int]
    array: Callable[[Sequence[int]], Numbers]
    zeros: Callable[[int], Numbers]
    listed: Callable[[Any], Any]  # an array as a list of Python's own numbers
    slice: int  # nodes between looks at the clock
    polish_nodes: int  # to look for a line with one recycle fewer
    max_nodes: int  # what keeps the table of visited states under about 200 MB


PLAIN = Loops(
    kernel.search,
    kernel.rehash,
    kernel.casual_wins,
    array=list,
    zeros=lambda size: [0] * size,
    listed=list,
    slice=200,
    polish_nodes=2000,
    max_nodes=2_500_000,
)

_loading = threading.Lock()
_loaded: Loops | None = None
_held_back = False


def fastest() -> Loops:
    """The best loops to hand. While another thread compiles, that is the plain ones."""
    return PLAIN if is_loading() else load()


def is_loading() -> bool:
    return _held_back or _loading.locked()


def hold_back() -> None:
    """Count as loading, so that no search loads anything, until `load_in_background`."""
    global _held_back
    _held_back = True


def load() -> Loops:
    """The compiled loops, or the plain ones without numba or with KLONDIKE_FAST=0."""
    if os.environ.get("KLONDIKE_FAST", "").strip() == "0":
        return PLAIN
    if _loaded is None:
        with _loading:
            _load()
    return _loaded or PLAIN


def load_in_background() -> None:
    """Compile in a thread. Searches are plain until it is done."""
    global _held_back

    def work() -> None:
        try:
            if os.environ.get("KLONDIKE_FAST", "").strip() != "0":
                _load()
        finally:
            _loading.release()

    _loading.acquire()
    _held_back = False
    threading.Thread(target=work, name="compile", daemon=True).start()


def _load() -> None:
    global _loaded
    try:
        _loaded = _loaded or _compile()
    except ModuleNotFoundError:
        _loaded = PLAIN
    except Exception:
        _log.warning("numba is installed but failed, so the plain search is used.", exc_info=True)
        _loaded = PLAIN


def _compile() -> Loops:
    import numpy

    make_callable(kernel)

    def array(numbers: Sequence[int]) -> Any:
        return numpy.array(numbers, numpy.int64)

    def zeros(size: int) -> Any:
        return numpy.zeros(size, numpy.int64)

    return Loops(
        compiled(kernel.search, "(array, array, array, int64, int64, int64, int64, b1, int64)"),
        compiled(kernel.rehash, "(array, array, int64)"),
        compiled(kernel.casual_wins, "(array, array, int64, int64, int64, int64)"),
        array=array,
        zeros=zeros,
        listed=numpy.ndarray.tolist,
        slice=5000,
        polish_nodes=7000,
        max_nodes=10_000_000,
    )


@cache
def make_callable(module: ModuleType) -> None:
    """Let compiled code call the functions that a kernel defines."""
    from numba.extending import register_jitable

    for function in vars(module).values():
        if isinstance(function, FunctionType) and function.__module__ == module.__name__:
            # A kernel makes no array, so it can do without counting references to them.
            register_jitable(_nrt=False)(function)


def compiled(function: Callable[..., Any], signature: str) -> Any:
    """The function as numba compiles it, from a cache where there can be one."""
    import numba

    signature = signature.replace("array", "int64[::1]")
    # numba tries beside the source, then the user's cache; both may be read-only.
    for folder in _cache_folders(numba.config.CACHE_DIR):
        numba.config.CACHE_DIR = folder
        with contextlib.suppress(RuntimeError, OSError):
            lazy = numba.njit(cache=True, nogil=True)(function)
            try:
                lazy.compile(signature)
            except Exception as error:  # a damaged pickle can raise nearly anything
                _log.info("Compiling %s again, without its cache (%r).", function.__name__, error)
                lazy.recompile()  # this empties the cache
                lazy.compile(signature)
            lazy.disable_compile()
            return lazy
    return numba.njit(signature, nogil=True)(function)


def _cache_folders(configured: str) -> Iterator[str]:
    yield configured
    # The cache holds code, so a folder that another user could write to will not do.
    if hasattr(os, "getuid"):
        with contextlib.suppress(OSError):
            folder = os.path.join(tempfile.gettempdir(), f"klondike-numba-{os.getuid()}")
            os.makedirs(folder, mode=0o700, exist_ok=True)
            status = os.lstat(folder)
            if status.st_uid == os.getuid() and not status.st_mode & 0o077:
                yield folder
