"""One tap that the coach puts forward."""

from typing import NamedTuple

from engine.choices import Offer
from engine.coach.reasons import Reason


class Suggestion(NamedTuple):
    tap: Offer | None  # one that the board offers; None is Finish
    reason: Reason
    chance: float  # from 0 to 1: how often the coach wins if it plays on this way
    line: tuple[Offer, ...]  # its taps up to the next unseen card, or to the end
