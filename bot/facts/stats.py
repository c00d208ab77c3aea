"""A player's statistics."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.facts.ranking import Line
from engine.rules import Scoring


class Mode(NamedTuple):
    draw: int
    scoring: Scoring
    played: int
    won: int
    best_score: int
    total_score: int
    fewest_moves: int | None
    fastest_win: int | None
    race_wins: int


class Tally(NamedTuple):
    played: int
    won: int


@dataclass(frozen=True, slots=True)
class Stats:
    """A player's statistics. All except `chosen` count only fresh deals."""

    modes: list[Mode]
    chosen: Tally
    streak: int
    best_streak: int
    races: int
    scores: list[tuple[int, int]]  # each standard score, and how often
    form: dict[int, Line]  # by draw
    timed_games: int  # that have a clock and a move
    seconds: int  # in those

    @property
    def played(self) -> int:
        return sum(mode.played for mode in self.modes)

    @property
    def won(self) -> int:
        return sum(mode.won for mode in self.modes)

    @property
    def race_wins(self) -> int:
        return sum(mode.race_wins for mode in self.modes)

    @property
    def bankroll(self) -> int:
        return sum(mode.total_score for mode in self.modes if mode.scoring is Scoring.VEGAS)

    @property
    def fewest_moves(self) -> int | None:
        return min((m.fewest_moves for m in self.modes if m.fewest_moves is not None), default=None)

    @property
    def fastest_win(self) -> int | None:
        return min((m.fastest_win for m in self.modes if m.fastest_win is not None), default=None)
