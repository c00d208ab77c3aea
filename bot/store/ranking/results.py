"""The results of ended games."""

from datetime import date
from enum import StrEnum

from bot.facts.clock import closes_at, day_of
from bot.facts.games import Kind
from bot.facts.progress import Badge
from bot.facts.ranking import STREAK_GAP, Leaderboard, stars_for, streak_floor
from bot.store import progress
from bot.store.database import Sql
from bot.store.games import SavedGame, count_columns
from bot.store.ranking import standings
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
        "counts_as": (kind := await counts_as(tx, saved)),
        "stars": (won_stars := _stars(saved, kind)),
        "streak_day": str(saved.day) if _keeps_streak(saved) else None,
        **count_columns(saved),
    }
    await tx.insert("results", row)
    if board is not None or row["streak_day"]:
        await standings.count_in(tx, saved.player_id, saved.id)
    unseen = kind is CountsAs.FRESH or (kind is CountsAs.CHOSEN and saved.day is not None)
    await progress.record(tx, saved, won_stars, unseen)


def _stars(saved: SavedGame, kind: CountsAs) -> int:
    """Count a daily's stars. Having played its cards before is help from the first move."""
    if saved.day is None:
        return 0
    won = saved.game.position.won
    if kind is CountsAs.REPEAT:
        return stars_for(won, True, 0, saved.par)
    own = saved.count.score if saved.count else 0 if saved.assisted else saved.score
    return stars_for(won, saved.assisted, own, saved.par)


def _keeps_streak(saved: SavedGame) -> bool:
    """Whether it won a daily in any way, before that daily closed."""
    in_time = saved.day is not None and (saved.ended_at or 0) <= closes_at(saved.day)
    return saved.game.position.won and in_time


async def stars(sql: Sql, game_id: int) -> int:
    return await sql.number("SELECT stars FROM results WHERE game_id = ?", (game_id,)) or 0


async def counts_as(sql: Sql, saved: SavedGame) -> CountsAs:
    """Tell what a game is in its player's stats, or will be once it ends."""
    if saved.ranked:
        return CountsAs.FRESH
    if saved.replays_id is not None or saved.kind is Kind.PUZZLE:
        return CountsAs.REPEAT
    if saved.difficulty is not None and saved.day is None and saved.rival_id is None:
        return CountsAs.FRESH
    if stored := await sql.value("SELECT counts_as FROM results WHERE game_id = ?", (saved.id,)):
        return CountsAs(stored)
    # An unfinished game on the same cards gives a daily away as well as a finished one does.
    played_before = await sql.one(
        """SELECT 1 FROM games INDEXED BY games_by_deal
        WHERE substr(deck, 1, 23) = substr(:deck, 1, 23) AND player_id = :player AND deck = :deck
        AND id != :id AND (:daily AND version OR EXISTS (SELECT 1 FROM results WHERE game_id = id))
        LIMIT 1""",
        {
            "deck": deck_text(saved.game.deck),
            "player": saved.player_id,
            "id": saved.id,
            "daily": saved.day is not None,
        },
    )
    return CountsAs.REPEAT if played_before else CountsAs.CHOSEN


async def record_race_win(tx: Sql, game_id: int) -> None:
    """Mark a race's winner, in their own record and in the server where it was held."""
    await tx.run(
        """UPDATE results SET race_won = 1, race_server_id = (
            SELECT server_id FROM games JOIN races ON races.id = race_id WHERE games.id = game_id)
        WHERE game_id = ?""",
        (game_id,),
    )
    if player_id := await tx.value("SELECT player_id FROM results WHERE game_id = ?", (game_id,)):
        await standings.count_in(tx, player_id, game_id)
        await progress.award(tx, player_id, [Badge.RACE], game_id)


async def streak(sql: Sql, player_id: int, today: date) -> tuple[int, int]:
    """The current streak and the best."""
    row = await sql.one(
        """SELECT CASE WHEN last_day >= ? THEN counted ELSE 0 END, best_streak FROM standings
        WHERE board = 'streaks' AND draw = 0 AND period = 'all' AND player_id = ?""",
        (streak_floor(today), player_id),
    )
    return (row[0], row[1]) if row else (0, 0)


async def ended_streak(sql: Sql, player_id: int, today: date) -> int:
    """Give the length of a streak that has ended since the player's last ranked daily, or 0."""
    days = await sql.number(
        """SELECT counted FROM standings s
        WHERE board = 'streaks' AND draw = 0 AND period = 'all' AND player_id = :player
        AND last_day < :floor AND NOT EXISTS (
            SELECT 1 FROM results WHERE player_id = :player AND board = 'dailies'
            AND draw IN (1, 3) AND day > date(s.last_day, :gap))""",
        {"player": player_id, "floor": streak_floor(today), "gap": f"+{STREAK_GAP.days} days"},
    )
    return days or 0


async def rivals_beaten(sql: Sql, player_id: int, day: date) -> set[int]:
    """List who else scored in the races whose win has counted for a player on this day."""
    return set(
        await sql.column(
            """SELECT other.player_id FROM results r JOIN games own ON own.id = r.game_id
            JOIN games other ON other.race_id = own.race_id AND other.ranked
            WHERE r.player_id = ? AND board IN ('free', 'races') AND r.draw IN (1, 3) AND r.day = ?
            AND race_won AND coalesce(other.own_score, other.score)""",
            (player_id, day.isoformat()),
        )
    )


async def ranked_daily_id(sql: Sql, player_id: int, day: date, draw: int) -> int | None:
    return await sql.number(
        """SELECT game_id FROM results
        WHERE board = 'dailies' AND day = ? AND draw = ? AND player_id = ?""",
        (day.isoformat(), draw, player_id),
    )


async def best_daily_before(sql: Sql, player_id: int, day: date, draw: int) -> int | None:
    return await sql.number(
        """SELECT max(coalesce(own_score, score)) FROM results INDEXED BY results_by_player
        WHERE player_id = ? AND board = 'dailies' AND draw = ? AND day < ?""",
        (player_id, draw, day.isoformat()),
    )
