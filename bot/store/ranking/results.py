"""The results of ended games."""

from datetime import date

from bot.store.database import Sql
from bot.store.games import SavedGame
from bot.store.ranking import standings
from bot.store.ranking.periods import ONE_DAY, Leaderboard, day_of


async def record(tx: Sql, saved: SavedGame, board: Leaderboard | None) -> None:
    """Add an ended game's result. A second one for the same game or daily fails."""
    assert saved.player_id is not None and saved.ended_at is not None
    game = saved.game
    day = saved.day if board and saved.day else day_of(saved.ended_at)
    await tx.run(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
        (
            *(saved.id, saved.player_id, board, game.rules.draw, game.rules.scoring),
            *(day.isoformat(), game.position.won, saved.assisted, saved.score, game.moves),
            int(saved.seconds),
        ),
    )
    if board is not None:
        await standings.count_in(tx, saved.id)


async def record_race_win(tx: Sql, game_id: int) -> None:
    await tx.run("UPDATE results SET race_won = 1 WHERE game_id = ?", (game_id,))
    await standings.count_in(tx, game_id)


async def streak(sql: Sql, player_id: int, today: date) -> tuple[int, int]:
    """The current and the best streak. It stands until a whole day has gone by without a win."""
    row = await sql.one(
        """SELECT points * (last_day >= ?), games FROM standings
        WHERE board = 'streaks' AND draw = 0 AND period = 'all' AND player_id = ?""",
        ((today - ONE_DAY).isoformat(), player_id),
    )
    return (int(row[0]), row[1]) if row else (0, 0)


async def ranked_daily_id(sql: Sql, player_id: int, day: date, draw: int) -> int | None:
    found: int | None = await sql.value(
        """SELECT game_id FROM results
        WHERE board = 'dailies' AND day = ? AND draw = ? AND player_id = ?""",
        (day.isoformat(), draw, player_id),
    )
    return found
