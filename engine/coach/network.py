"""The networks' weights, in a file for each kind of rules. docs/coach.md says how they are made."""

import lzma
from array import array
from pathlib import Path

from engine.rules import Rules, Scoring


def path_of(rules: Rules) -> Path:
    kind = "limited" if rules.passes else "win" if rules.scoring is Scoring.RELAXED else "score"
    return Path(__file__).with_name("weights") / f"draw-{rules.draw}-{kind}.xz"


def lookahead_path(rules: Rules) -> Path:
    return path_of(rules).with_stem(f"{path_of(rules).stem}-lookahead")


def read_weights(path: Path) -> "array[int]":
    """Read the network as the kernel takes it: little-endian numbers of four weights each."""
    return array("q", lzma.decompress(path.read_bytes()))
