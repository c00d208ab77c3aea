import gc
from contextlib import contextmanager


@contextmanager
def left_in_cycles():
    """A list that, after the block, holds what only the garbage collector could have freed."""
    found = []
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        yield found
        gc.collect()
        found += gc.garbage
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
