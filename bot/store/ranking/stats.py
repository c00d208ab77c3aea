"""A player's record."""

from datetime import date

from bot.facts.ranking import Leaderboard, Period, Query
from bot.facts.stats import Mode, Stats, Tally
from bot.store.database import Sql
from bot.store.ranking import results
from bot.store.ranking.lines import work_out
from bot.store.ranking.results import CountsAs
from engine.rules import Scoring


async def load(sql: Sql, player_id: int, today: date) -> Stats:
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
    [timed] = await sql.all(
        """SELECT count(*), coalesce(sum(seconds), 0) FROM results
        WHERE player_id = ? AND counts_as = ? AND scoring != 'relaxed' AND moves""",
        (player_id, CountsAs.FRESH),
    )
    form = {
        draw: line
        for draw in (1, 3)
        if (
            line := await work_out(
                sql, None, player_id, Query(Leaderboard.FORM, Period.ALL, draw, today)
            )
        )
    }
    streak, best_streak = await results.streak(sql, player_id, today)
    return Stats(
        modes=[Mode(draw, Scoring(scoring), *figures) for draw, scoring, *figures in modes],
        chosen=Tally(*chosen),
        streak=streak,
        best_streak=best_streak,
        races=races,
        scores=[(score, count) for score, count in scores],
        form=form,
        timed_games=timed[0],
        seconds=timed[1],
    )
