"""The weights that `benchmarks.coach_training` learns: one file for each kind of rules."""

import lzma
import math
import struct
from collections.abc import Sequence
from pathlib import Path

from engine.coach.kernel import CERTAIN, CURVE_HALF, CURVE_STEPS, INPUTS, STAGES, UNITS

_FORMAT = struct.Struct(f"<{(INPUTS + STAGES) * UNITS}h")


def path_of(draw: int, limited: bool) -> Path:
    return Path(__file__).with_name("weights") / f"draw-{draw}{'-limited' if limited else ''}.xz"


def read_weights(path: Path) -> Sequence[int]:
    """UNITS weights for each input, then for each stage."""
    return _FORMAT.unpack(lzma.decompress(path.read_bytes()))


def write_weights(path: Path, weights: Sequence[int]) -> None:
    path.write_bytes(lzma.compress(_FORMAT.pack(*weights), preset=2))


def packed(weights: Sequence[int]) -> list[int]:
    """The network as the kernel takes it."""
    end = INPUTS * UNITS
    lanes = zip(*(weights[lane:end:4] for lane in range(4)), strict=True)
    rows = [a + (b << 16) + (c << 32) + (d << 48) for a, b, c, d in lanes]
    steps = range(-CURVE_HALF, CURVE_HALF + 1)
    curve = [round(CERTAIN / (1 + math.exp(-(step + 0.5) / CURVE_STEPS))) for step in steps]
    return [*rows, *weights[end:], *curve]
