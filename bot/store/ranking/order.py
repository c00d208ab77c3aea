"""The order of results on the same deal."""

from enum import IntEnum
from typing import NamedTuple


class Tier(IntEnum):
    WON = 0
    WON_ASSISTED = 1
    NOT_WON = 2


class Merit(NamedTuple):
    """Smaller is better, and equals share a place. Time never counts: it would measure lag."""

    tier: int
    negated_points: float
    moves: int


def merit(won: bool, assisted: bool, score: float, moves: int) -> Merit:
    tier = Tier.NOT_WON if not won else Tier.WON_ASSISTED if assisted else Tier.WON
    return Merit(tier, -score, moves)
