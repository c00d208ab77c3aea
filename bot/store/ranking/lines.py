"""A line of a board, and working it out from a player's results."""

from datetime import date

from bot.facts.clock import ONE_DAY
from bot.facts.ranking import (
    FORM_DAYS,
    FORM_GAMES,
    FORM_LEAST_GAMES,
    STREAK_GAP,
    Leaderboard,
    Line,
    Merit,
    Query,
    Tier,
    merit,
)
from bot.store.database import Sql
from engine.game import Best

_NOT_REMOVED = """NOT EXISTS (
    SELECT 1 FROM removals WHERE server_id = :server AND game_id = results.game_id)"""
_THEIRS = f"results INDEXED BY results_by_player WHERE player_id = :player AND {_NOT_REMOVED}"
# A result from before counts were kept has its last score, or with help, half of that.
_POINTS = "coalesce(own_score, score / (1.0 + assisted))"


async def work_out(sql: Sql, server_id: int | None, player_id: int, query: Query) -> Line | None:
    """Compute a player's line from the results that count in a server, or with None, all."""
    if query.board is Leaderboard.DAY:
        return await _day(sql, server_id, player_id, query)
    if query.board is Leaderboard.STREAKS:
        return await _streak(sql, server_id, player_id)
    if query.board is Leaderboard.FORM:
        return await _form(sql, server_id, player_id, query)
    return await _total(sql, server_id, player_id, query)


async def _day(sql: Sql, server_id: int | None, player_id: int, query: Query) -> Line | None:
    row = await sql.one(
        f"""SELECT won, assisted, score, moves, seconds, stars, own_score, own_home, own_moves
        FROM {_THEIRS} AND board = 'dailies' AND draw = :draw AND day = :day""",
        {"player": player_id, "server": server_id, "draw": query.draw, "day": str(query.day)},
    )
    if row is None:
        return None
    won, assisted, score, moves, seconds, stars, *own = row
    count = None if own[0] is None else Best(*own)
    ranks = merit(won, assisted, count, score, moves)
    return Line(*ranks, player_id, 1, assisted, seconds, stars=stars)


async def _form(sql: Sql, server_id: int | None, player_id: int, query: Query) -> Line | None:
    """Average a player's latest counts as a share of par, as it stands on the query's day."""
    rows = await sql.all(
        f"""SELECT day, 100.0 * own_score / (
            SELECT par FROM dailies d WHERE d.day = results.day AND d.draw = :draw AND par_for_score
        ) AS share FROM {_THEIRS} AND board = 'dailies' AND draw = :draw AND day > :since
        AND share IS NOT NULL ORDER BY day DESC LIMIT :most""",
        {
            "player": player_id,
            "server": server_id,
            "draw": query.draw,
            "since": str(query.day - FORM_DAYS * ONE_DAY),
            "most": FORM_GAMES,
        },
    )
    if len(rows) < FORM_LEAST_GAMES:
        return None
    holds_until = date.fromisoformat(rows[-1][0]) + (FORM_DAYS - 1) * ONE_DAY
    form = round(sum(share for _, share in rows) / len(rows), 1)
    return _by_points(player_id, form, len(rows))._replace(last_day=str(holds_until))


async def _total(sql: Sql, server_id: int | None, player_id: int, query: Query) -> Line | None:
    points, which = _POINTS, "board = 'free'"
    if query.board is Leaderboard.DAILIES:
        which = "board = 'dailies'"
    elif query.board is Leaderboard.HARD:
        which += " AND hard"
    elif query.board is Leaderboard.RACES:
        points, which = "1", "board IN ('free', 'races')"
        which += " AND race_won" if server_id is None else " AND race_server_id = :server"
    first, last = query.period.span(query.day)
    [(total, counted, assisted)] = await sql.all(
        f"""SELECT sum(points), count(*), sum(assisted) FROM (
            SELECT {points} AS points, assisted FROM {_THEIRS}
            AND {which} AND draw = :draw AND day BETWEEN :first AND :last
            ORDER BY points DESC, assisted LIMIT :best)""",
        {
            "player": player_id,
            "server": server_id,
            "draw": query.draw,
            "first": first.isoformat(),
            "last": last.isoformat(),
            "best": query.best_scores or -1,
        },
    )
    return _by_points(player_id, total, counted)._replace(assisted=assisted) if counted else None


async def _streak(sql: Sql, server_id: int | None, player_id: int) -> Line | None:
    days = await sql.column(
        f"""SELECT streak_day FROM results INDEXED BY streak_days
        WHERE player_id = :player AND streak_day IS NOT NULL AND {_NOT_REMOVED}
        UNION SELECT day FROM puzzle_sets WHERE player_id = :player AND in_time ORDER BY 1""",
        {"player": player_id, "server": server_id},
    )
    if not days:
        return None
    run = longest = 0
    previous = date.min
    for day in map(date.fromisoformat, days):
        run = run + 1 if day - previous <= STREAK_GAP else 1
        longest, previous = max(longest, run), day
    return _by_points(player_id, run, run)._replace(best_streak=longest, last_day=days[-1])


def _by_points(player_id: int, points: float, counted: int) -> Line:
    """Make a line whose place depends on its points alone."""
    return Line(*Merit(Tier.WON, -points), player_id, counted)
