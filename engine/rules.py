"""A game's options, and what each event scores under them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from engine.errors import BadRules
from engine.faults import RulesFault
from engine.phrases import Quoted


class Scoring(StrEnum):
    STANDARD = "standard"
    TIMED = "timed"
    VEGAS = "vegas"
    RELAXED = "relaxed"


class Difficulty(StrEnum):
    """How a fresh deal is picked. All but RANDOM can be won."""

    WINNABLE = "winnable"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    RANDOM = "random"


class Points(NamedTuple):
    start: int = 0
    waste_to_column: int = 0
    home: int = 0
    turn_up: int = 0
    take_back: int = 0
    recycle: int = 0


_STANDARD = {1: Points(0, 5, 10, 5, -15, -100), 3: Points(0, 5, 10, 5, -15, -20)}
_VEGAS = Points(start=-52, home=5, take_back=-5)
_RELAXED = Points()


@dataclass(frozen=True, slots=True)
class Rules:
    """`passes` is how often the stock may be gone through; None is no limit."""

    draw: int = 1
    passes: int | None = None
    scoring: Scoring = Scoring.STANDARD

    def __post_init__(self) -> None:
        if self.draw not in (1, 3):
            raise BadRules(RulesFault.DRAW.of(typed=Quoted(str(self.draw))))
        if self.passes not in (None, 1, 2, 3):
            raise BadRules(RulesFault.PASSES.of(typed=Quoted(str(self.passes))))
        if self.scoring is Scoring.VEGAS and self.passes is None:
            raise BadRules(RulesFault.VEGAS.of())

    @classmethod
    def of(cls, draw: int = 1, passes: int | None = None, scoring: str = "standard") -> Self:
        """Rules as people give them: passes left out is the mode's own, and 0 is no limit."""
        try:
            mode = Scoring(scoring.strip().lower())
        except ValueError:
            modes = ", ".join(Scoring)
            raise BadRules(RulesFault.SCORING.of(modes=modes, typed=Quoted(scoring))) from None
        if passes is None and mode is Scoring.VEGAS:
            passes = draw
        return cls(draw, passes or None, mode)

    @property
    def points(self) -> Points:
        if self.scoring is Scoring.VEGAS:
            return _VEGAS
        return _RELAXED if self.scoring is Scoring.RELAXED else _STANDARD[self.draw]

    def time_bonus(self, seconds: float) -> int:
        """What a win after this long adds to the score."""
        whole = int(seconds)
        return 700_000 // whole if self.scoring is Scoring.TIMED and whole > 30 else 0
