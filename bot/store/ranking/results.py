"""The results of ended games."""

from datetime import date
from enum import StrEnum

from bot.store.database import Sql
from bot.store.games import SavedGame
from bot.store.ranking import standings
from bot.store.ranking.periods import Leaderboard, day_of, streak_floor
from engine.deals import deck_text
from engine.rules import Difficulty


class CountsAs(StrEnum):
    """What a result is in a player's stats, where a deal counts once."""

    FRESH = "fresh"  # on cards that the player could not have known
    CHOSEN = "chosen"  # the first at a chosen deal, a challenge or a past daily
    REPEAT = "repeat"  # not counted


async def record(tx: Sql, saved: SavedGame, board: Leaderboard | None) -> None:
    """Add an ended game's result. A second one for the same game or daily fails."""
    assert saved.player_id is not None and saved.ended_at is not None
    game = saved.game
    day = saved.day if board and saved.day else day_of(saved.ended_at)
    row = {
        "game_id": saved.id,
        "player_id": saved.player_id,
        "board": board,
        "draw": game.rules.draw,
        "scoring": game.rules.scoring,
        "day": day.isoformat(),
        "won": game.position.won,
        "assisted": saved.assisted,
        "score": saved.score,
        "moves": game.moves,
        "seconds": int(saved.seconds),
        "hard": saved.difficulty is Difficulty.HARD,
        "counts_as": await _counts_as(tx, saved),
    }
    await tx.insert("results", row)
    if board is not None:
        await standings.count_in(tx, saved.player_id, saved.id)


async def _counts_as(sql: Sql, saved: SavedGame) -> CountsAs:
    if saved.ranked:
        return CountsAs.FRESH
    if saved.replays_id is not None:
        return CountsAs.REPEAT
    if saved.difficulty is not None and saved.day is None and saved.rival_id is None:
        return CountsAs.FRESH
    played_before = await sql.one(
        """SELECT 1 FROM results r JOIN games ON id = game_id
        WHERE r.player_id = ? AND deck = ? LIMIT 1""",
        (saved.player_id, deck_text(saved.game.deck)),
    )
    return CountsAs.REPEAT if played_before else CountsAs.CHOSEN


async def record_race_win(tx: Sql, game_id: int) -> None:
    """It counts in the player's own record, and in the server where the race was held."""
    await tx.run(
        """UPDATE results SET race_won = 1, race_server_id = (
            SELECT server_id FROM games JOIN races ON races.id = race_id WHERE games.id = game_id)
        WHERE game_id = ?""",
        (game_id,),
    )
    if player_id := await tx.value("SELECT player_id FROM results WHERE game_id = ?", (game_id,)):
        await standings.count_in(tx, player_id, game_id)


async def streak(sql: Sql, player_id: int, today: date) -> tuple[int, int]:
    """The current streak and the best."""
    row = await sql.one(
        """SELECT CASE WHEN last_day >= ? THEN counted ELSE 0 END, best_streak FROM standings
        WHERE board = 'streaks' AND draw = 0 AND period = 'all' AND player_id = ?""",
        (streak_floor(today), player_id),
    )
    return (row[0], row[1]) if row else (0, 0)


async def ranked_daily_id(sql: Sql, player_id: int, day: date, draw: int) -> int | None:
    found: int | None = await sql.value(
        """SELECT game_id FROM results
        WHERE board = 'dailies' AND day = ? AND draw = ? AND player_id = ?""",
        (day.isoformat(), draw, player_id),
    )
    return found


async def best_daily_before(sql: Sql, player_id: int, day: date, draw: int) -> int | None:
    best: int | None = await sql.value(
        """SELECT max(score) FROM results INDEXED BY results_by_player
        WHERE player_id = ? AND board = 'dailies' AND draw = ? AND day < ?""",
        (player_id, draw, day.isoformat()),
    )
    return best
