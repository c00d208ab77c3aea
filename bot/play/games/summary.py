"""A game's figures, with none of its cards."""

from datetime import date
from typing import NamedTuple

from bot.facts.games import InEvent, Kind, Outcome
from engine.game import Best
from engine.rules import Difficulty, Rules


class Summary(NamedTuple):
    id: int
    version: int
    kind: Kind
    rules: Rules
    player_id: int | None  # None on a shared board
    difficulty: Difficulty | None  # None for a chosen deal
    easy_unasked: bool  # the bot chose that difficulty, for a beginner
    ranked: bool
    contest: bool  # the one attempt that counts, at cards that others play too
    day: date | None
    race_id: int | None
    deadline: float | None
    score: int
    time_bonus: int  # which the score includes
    moves: int
    home: int
    undos: int
    seconds: float
    assisted: bool
    outcome: Outcome | None
    ended_at: float | None
    taps: int
    event: InEvent | None
    own: Best | None  # what its player reached on their own; None in a game too old to have one
    par: int | None  # of a daily

    @property
    def points(self) -> int:
        """What it counts for if it is ranked."""
        return self.own.score if self.own else self.score

    @property
    def won(self) -> bool:
        return self.home == 52

    @property
    def is_easy(self) -> bool:
        """Whether it is a free game on an easy deal."""
        return self.kind is Kind.FREE and self.difficulty is Difficulty.EASY

    @property
    def cancelled(self) -> bool:
        """Whether its event was cancelled. Nothing else expires a game before its deadline."""
        early = (self.ended_at or 0) < (self.deadline or 0)
        return self.kind is Kind.EVENT and self.outcome is Outcome.EXPIRED and early
