"""Why something about a puzzle did not happen."""

from enum import Enum, auto


class PuzzleRefusal(Enum):
    NOT_READY = auto()
    NO_MORE_YET = auto()
    GONE = auto()  # or it is not this player's to see
    NOT_ANSWERED = auto()
    CARDS_ARE_SECRET = auto()
