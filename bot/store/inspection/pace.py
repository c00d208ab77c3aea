"""The time between a game's taps, as a count for each length of pause. It never passes 64 bytes."""

import struct
from bisect import bisect_left, bisect_right
from itertools import accumulate

from bot.facts.games import Pace

# Each length is √2 times the one before, so a pause is stored to within a fifth.
LENGTHS = tuple(2 ** (n / 2) / 8 for n in range(32))
_BOUNDS = [length * 2**0.25 for length in LENGTHS[:-1]]
_COUNTS = struct.Struct(f"<{len(LENGTHS)}H")
_MOST = 2**16 - 1


def with_pause(stored: bytes, seconds: float) -> bytes:
    counts = list(_counts(stored))
    at = bisect_right(_BOUNDS, seconds)
    counts[at] = min(counts[at] + 1, _MOST)
    return _COUNTS.pack(*counts).rstrip(b"\0")


def pace_of(stored: bytes) -> Pace | None:
    """Summarise the stored pauses, or return None if no pause was timed."""
    up_to = list(accumulate(_counts(stored)))
    if not (taps := up_to[-1]):
        return None
    return Pace(
        taps=taps,
        shortest=LENGTHS[bisect_left(up_to, 1)],
        lower_quartile=LENGTHS[bisect_left(up_to, taps / 4)],
        median=LENGTHS[bisect_left(up_to, taps / 2)],
        upper_quartile=LENGTHS[bisect_left(up_to, taps * 3 / 4)],
        longest=LENGTHS[bisect_left(up_to, taps)],
    )


def readable(stored: bytes) -> dict[str, int]:
    """Count the taps by the seconds that came before them, for an export."""
    return {f"{length:.2f}": n for length, n in zip(LENGTHS, _counts(stored), strict=True) if n}


def _counts(stored: bytes) -> tuple[int, ...]:
    return _COUNTS.unpack_from(stored.ljust(_COUNTS.size, b"\0"))
