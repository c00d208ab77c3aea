"""Results, and the totals that are kept in step with them."""

from datetime import date
from typing import NamedTuple

from bot.store.database import Sql
from bot.store.games import SavedGame
from bot.store.periods import ONE_DAY, Board, Period, day_of

_NOT_REMOVED = "game_id NOT IN (SELECT game_id FROM removals WHERE server_id = :server)"


class Total(NamedTuple):
    """A player's standing on a board. For streaks: the latest run of days, and the longest."""

    points: float
    games: int
    assisted: int
    last_day: str


async def record(tx: Sql, saved: SavedGame) -> None:
    """Add an ended game's result. A second one for the same game or daily fails."""
    assert saved.player_id is not None and saved.ended_at is not None
    game, board = saved.game, None
    day = day_of(saved.ended_at)
    if saved.ranked:
        board, day = (Board.DAILIES, saved.day) if saved.day else (Board.FREE, day)
    await tx.run(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
        (
            *(saved.id, saved.player_id, board, game.rules.draw, game.rules.scoring),
            *(day.isoformat(), game.position.won, saved.assisted, saved.score, game.moves),
            int(saved.seconds),
        ),
    )
    if board is not None:
        await _refresh(tx, saved.player_id, board, game.rules.draw, day)
    if board is Board.DAILIES and game.position.won:
        await _refresh(tx, saved.player_id, Board.STREAKS, 0, day)


async def record_race_win(tx: Sql, game_id: int) -> None:
    await tx.run("UPDATE results SET race_won = 1 WHERE game_id = ?", (game_id,))
    row = await tx.one("SELECT player_id, draw, day FROM results WHERE game_id = ?", (game_id,))
    if row is not None:
        await _refresh(tx, row[0], Board.RACES, row[1], date.fromisoformat(row[2]))


async def _refresh(tx: Sql, player_id: int, board: Board, draw: int, day: date) -> None:
    for period in (Period.ALL,) if board is Board.STREAKS else Period:
        if found := await total(tx, player_id, board, draw, period, day):
            await tx.run(
                "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (board, draw, period.key(day), player_id, *found),
            )


async def total(
    sql: Sql,
    player_id: int,
    board: Board,
    draw: int,
    period: Period,
    day: date,
    server_id: int | None = None,
) -> Total | None:
    """Work a standing out from the results, less those that `server_id` has removed."""
    if board is Board.STREAKS:
        return await _streak(sql, player_id, server_id)
    races = board is Board.RACES
    first, last = period.span(day)
    row = await sql.one(
        f"""SELECT sum(points), count(*), sum(assisted), max(day) FROM (
            SELECT CASE WHEN :races THEN 1 ELSE score / (1.0 + assisted) END AS points,
                assisted, day
            FROM results INDEXED BY results_by_player
            WHERE player_id = :player AND board = :board AND draw = :draw
                AND day BETWEEN :first AND :last AND race_won >= :races AND {_NOT_REMOVED}
            ORDER BY points DESC, assisted LIMIT :best)""",
        {
            "player": player_id,
            "board": Board.FREE if races else board,
            "draw": draw,
            "first": first.isoformat(),
            "last": last.isoformat(),
            "races": races,
            "best": -1 if races else period.best,
            "server": server_id,
        },
    )
    return Total(*row) if row and row[1] else None


async def _streak(sql: Sql, player_id: int, server_id: int | None) -> Total | None:
    days = await sql.column(
        f"""SELECT DISTINCT day FROM results INDEXED BY results_by_player
        WHERE player_id = :player AND board = 'dailies' AND won AND {_NOT_REMOVED} ORDER BY day""",
        {"player": player_id, "server": server_id},
    )
    run = longest = 0
    previous = date.min
    for day in map(date.fromisoformat, days):
        run = run + 1 if day - previous == ONE_DAY else 1
        longest, previous = max(longest, run), day
    return Total(run, longest, 0, days[-1]) if days else None


async def streak(sql: Sql, player_id: int, today: date) -> tuple[int, int]:
    """The current and the best streak. It stands until a whole day has gone by without a win."""
    found = await _streak(sql, player_id, None)
    if found is None:
        return 0, 0
    alive = found.last_day >= (today - ONE_DAY).isoformat()
    return int(found.points) if alive else 0, found.games


async def ranked_daily_id(sql: Sql, player_id: int, day: date, draw: int) -> int | None:
    found: int | None = await sql.value(
        """SELECT game_id FROM results
        WHERE board = 'dailies' AND day = ? AND draw = ? AND player_id = ?""",
        (day.isoformat(), draw, player_id),
    )
    return found
