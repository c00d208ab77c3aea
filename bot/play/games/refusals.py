"""Why a game did not start or change."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from bot.play.games.summary import Summary


class GameRefusal(Enum):
    GONE = auto()
    DAMAGED = auto()
    NONE_IN_PLAY = auto()
    NONE_FINISHED = auto()
    NOT_YOURS = auto()
    NOT_OVER = auto()
    NOT_OVER_TO_TRY = auto()
    ALREADY_WON = auto()
    AT_START = auto()
    CANNOT_FINISH = auto()
    NOTHING_TO_LOOK_AT = auto()
    NOTHING_SAFE = auto()
    NO_MOVES_TO_REPLAY = auto()
    PRIVATE_REPLAY = auto()
    DEAL_AND_DIFFICULTY = auto()
    NOT_SHARED = auto()
    NOT_IN_LESSON = auto()
    STILL_THINKING = auto()


@dataclass(frozen=True, slots=True)
class OnlyWaiting:
    """A command needs a game in play, and the player's games all wait."""

    game: Summary  # the one that waited last


Reason: TypeAlias = GameRefusal | OnlyWaiting


class NeedsConsent(Exception):
    """Going on would end the player's open game of the same kind, so nothing was changed."""

    def __init__(self, game: Summary, can_finish: bool) -> None:
        super().__init__(game.id)
        self.game = game
        self.can_finish = can_finish
