"""A game's figures, with none of its cards."""

from datetime import date
from typing import NamedTuple

from bot.store.games import InEvent, Kind, Outcome
from engine.rules import Difficulty, Rules


class Summary(NamedTuple):
    id: int
    version: int
    kind: Kind
    rules: Rules
    player_id: int | None  # None on a shared board
    difficulty: Difficulty | None  # None for a chosen deal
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

    @property
    def won(self) -> bool:
        return self.home == 52

    @property
    def cancelled(self) -> bool:
        """Nothing but its event's cancelling expires a game before its deadline."""
        early = (self.ended_at or 0) < (self.deadline or 0)
        return self.kind is Kind.EVENT and self.outcome is Outcome.EXPIRED and early
