"""The time between a game's taps, as a count for each length of pause. It never passes 64 bytes."""

import struct
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

# Each length is √2 times the one before, so a pause is stored to within a fifth.
LENGTHS = tuple(2 ** (n / 2) / 8 for n in range(32))
_BOUNDS = [length * 2**0.25 for length in LENGTHS[:-1]]
_COUNTS = struct.Struct(f"<{len(LENGTHS)}H")
_MOST = 2**16 - 1


class Pace(NamedTuple):
    """In seconds."""

    taps: int
    shortest: float
    lower_quartile: float
    median: float
    upper_quartile: float
    longest: float


def with_pause(stored: bytes, seconds: float) -> bytes:
    counts = list(_counts(stored))
    at = bisect_right(_BOUNDS, seconds)
    counts[at] = min(counts[at] + 1, _MOST)
    return _COUNTS.pack(*counts).rstrip(b"\0")


def pace_of(stored: bytes) -> Pace | None:
    """None if no pause was timed."""
    up_to = list(accumulate(_counts(stored)))
    if not (taps := up_to[-1]):
        return None
    places = (1, taps / 4, taps / 2, taps * 3 / 4, taps)
    return Pace(taps, *(LENGTHS[bisect_left(up_to, place)] for place in places))


def readable(stored: bytes) -> dict[str, int]:
    """Taps, by the seconds before them."""
    return {f"{length:.2f}": n for length, n in zip(LENGTHS, _counts(stored), strict=True) if n}


def _counts(stored: bytes) -> tuple[int, ...]:
    return _COUNTS.unpack_from(stored.ljust(_COUNTS.size, b"\0"))
