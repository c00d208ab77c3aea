"""A player's record."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.store.database import Sql
from bot.store.ranking import results
from bot.store.ranking.results import CountsAs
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
    """Of fresh deals, but for `chosen`."""

    modes: list[Mode]
    chosen: Tally
    streak: int
    best_streak: int
    races: int
    dailies: dict[date, bool]  # won, or only tried
    scores: list[tuple[int, int]]  # each standard score, and how often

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


async def load(sql: Sql, player_id: int, today: date, since: date) -> Stats:
    modes = await sql.all(
        """SELECT draw, scoring, count(*), sum(won), max(score), sum(score),
        min(CASE WHEN won THEN moves END),
        min(CASE WHEN won AND scoring != 'relaxed' THEN seconds END), sum(race_won)
        FROM results WHERE player_id = ? AND counts_as = ?
        GROUP BY draw, scoring ORDER BY count(*) DESC, draw""",
        (player_id, CountsAs.FRESH),
    )
    [chosen] = await sql.all(
        "SELECT count(*), coalesce(sum(won), 0) FROM results WHERE player_id = ? AND counts_as = ?",
        (player_id, CountsAs.CHOSEN),
    )
    days = await sql.all(
        """SELECT day, max(won) FROM results INDEXED BY results_by_player
        WHERE player_id = ? AND board = 'dailies' AND day >= ? GROUP BY day""",
        (player_id, since.isoformat()),
    )
    scores = await sql.all(
        """SELECT score, count(*) FROM results
        WHERE player_id = ? AND counts_as = ? AND scoring = 'standard' GROUP BY score""",
        (player_id, CountsAs.FRESH),
    )
    races = await sql.value(
        """SELECT count(*) FROM games JOIN results ON game_id = id
        WHERE games.player_id = ? AND kind = 'race' AND ranked""",
        (player_id,),
    )
    return Stats(
        [Mode(draw, Scoring(scoring), *figures) for draw, scoring, *figures in modes],
        Tally(*chosen),
        *await results.streak(sql, player_id, today),
        races,
        {date.fromisoformat(day): bool(won) for day, won in days},
        [(score, count) for score, count in scores],
    )
