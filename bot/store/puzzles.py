"""Puzzles, players' answers to them, and the days' sets that they have finished."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.facts.ranking import Leaderboard, Period, Query
from bot.store.database import Database, Sql
from bot.store.errors import reading_row
from bot.store.ranking import standings
from bot.store.ranking.results import CountsAs
from engine.puzzles.puzzle import Idea, Level, Puzzle

_IN_POOL = "player_id IS NULL AND day IS NULL"
_ANSWERED = "SELECT 1 FROM puzzle_answers a WHERE puzzle_id = id"


class SavedPuzzle(NamedTuple):
    id: int
    day: date | None  # of a daily puzzle
    player_id: int | None  # whose mistake it was
    puzzle: Puzzle


class FinishedSet(NamedTuple):
    id: int
    in_time: bool


async def add(db: Database, puzzle: Puzzle, day: date | None) -> None:
    """Store a puzzle for a day, or with None, in the pool."""
    await db.write(
        "INSERT INTO puzzles (day, level, idea, text) VALUES (?, ?, ?, ?)",
        (day and day.isoformat(), puzzle.level, puzzle.idea, puzzle.text()),
    )


async def load(sql: Sql, puzzle_id: int) -> SavedPuzzle | None:
    row = await sql.one("SELECT day, player_id, text FROM puzzles WHERE id = ?", (puzzle_id,))
    if row is None:
        return None
    day, player_id, text = row
    with reading_row("puzzles", str(puzzle_id)):
        return SavedPuzzle(
            puzzle_id, day and date.fromisoformat(day), player_id, Puzzle.from_text(text)
        )


async def delete(db: Database, puzzle_id: int) -> None:
    await db.write("DELETE FROM puzzles WHERE id = ?", (puzzle_id,))


async def ideas_on(sql: Sql, day: date) -> dict[Level, Idea]:
    """Give the idea of each puzzle that a day has so far."""
    rows = await sql.all("SELECT level, idea FROM puzzles WHERE day = ?", (day.isoformat(),))
    with reading_row("puzzles", str(day)):
        return {Level(level): Idea(idea) for level, idea in rows}


async def of_day(sql: Sql, player_id: int, day: date) -> dict[int, bool | None]:
    """List a day's puzzles by id, easiest first, with whether the player's answer was correct."""
    rows = await sql.all(
        """SELECT id, correct FROM puzzles
        LEFT JOIN puzzle_answers a ON puzzle_id = id AND a.player_id = ?
        WHERE day = ? ORDER BY level != 'easy', level != 'medium'""",
        (player_id, day.isoformat()),
    )
    return {puzzle_id: None if correct is None else bool(correct) for puzzle_id, correct in rows}


async def next_in_pool(sql: Sql, player_id: int) -> int | None:
    """Find the oldest puzzle in the pool that a player has not answered."""
    return await sql.number(
        f"""SELECT id FROM puzzles WHERE {_IN_POOL}
        AND NOT EXISTS ({_ANSWERED} AND a.player_id = ?) ORDER BY id LIMIT 1""",
        (player_id,),
    )


async def next_mistake(sql: Sql, player_id: int) -> int | None:
    """Find the oldest of a player's own puzzles that they have not answered."""
    return await sql.number(
        f"SELECT min(id) FROM puzzles WHERE player_id = ? AND NOT EXISTS ({_ANSWERED})",
        (player_id,),
    )


async def newest_in_pool(sql: Sql) -> tuple[Level, Idea] | None:
    """Give the level and idea of the pool's newest puzzle, unless they can't be read."""
    row = await sql.one(
        f"SELECT level, idea FROM puzzles WHERE {_IN_POOL} ORDER BY id DESC LIMIT 1"
    )
    try:
        return (Level(row[0]), Idea(row[1])) if row else None
    except ValueError:  # they only vary the next puzzle, which must still be made
        return None


async def count_unanswered(sql: Sql, most: int) -> int:
    """Count the pool's puzzles that nobody has answered, and stop at `most`."""
    statement = f"""SELECT count(*) FROM (SELECT 1 FROM puzzles WHERE {_IN_POOL}
        AND NOT EXISTS ({_ANSWERED}) ORDER BY id DESC LIMIT ?)"""
    return await sql.number(statement, (most,)) or 0


async def is_answered(sql: Sql, puzzle_id: int) -> bool:
    """Tell whether anyone has answered a puzzle."""
    statement = "SELECT 1 FROM puzzle_answers WHERE puzzle_id = ? LIMIT 1"
    return await sql.one(statement, (puzzle_id,)) is not None


async def choice_of(sql: Sql, player_id: int, puzzle_id: int) -> int | None:
    statement = "SELECT choice FROM puzzle_answers WHERE player_id = ? AND puzzle_id = ?"
    return await sql.number(statement, (player_id, puzzle_id))


async def add_answer(tx: Sql, player_id: int, saved: SavedPuzzle, choice: int) -> None:
    values = (player_id, saved.id, choice, choice == saved.puzzle.answer)
    await tx.run("INSERT INTO puzzle_answers VALUES (?, ?, ?, ?)", values)


async def votes(sql: Sql, puzzle_id: int, server_id: int | None) -> dict[int, int]:
    """Count who made each choice, among a server's players or, with None, among all."""
    answers = "puzzle_answers WHERE"
    if server_id is not None:
        answers = "listed CROSS JOIN puzzle_answers USING (player_id) WHERE server_id = :server AND"
    rows = await sql.all(
        f"SELECT choice, count(*) FROM {answers} puzzle_id = :puzzle GROUP BY choice",
        {"puzzle": puzzle_id, "server": server_id},
    )
    return {row[0]: row[1] for row in rows}


async def finish_set(tx: Sql, player_id: int, day: date, in_time: bool) -> None:
    """Note that a player has answered a day's puzzles, and bring their streak up to date."""
    row = {"player_id": player_id, "day": day.isoformat(), "in_time": in_time}
    await tx.insert("puzzle_sets", row)
    if in_time:
        await standings.renew(tx, player_id, [Query(Leaderboard.STREAKS, Period.ALL, 1, day)])


async def finished_on(sql: Sql, player_id: int, day: date) -> FinishedSet | None:
    statement = "SELECT id, in_time FROM puzzle_sets WHERE player_id = ? AND day = ?"
    row = await sql.one(statement, (player_id, day.isoformat()))
    return FinishedSet(row[0], bool(row[1])) if row else None


async def day_of_set(sql: Sql, player_id: int, set_id: int) -> date | None:
    """Give the day of a finished set, if it is this player's."""
    statement = "SELECT day FROM puzzle_sets WHERE id = ? AND player_id = ?"
    day = await sql.value(statement, (set_id, player_id))
    return date.fromisoformat(day) if day else None


async def games_to_search(sql: Sql, player_id: int, latest: int) -> list[int]:
    """List those of a player's `latest` games that have not been searched, the newest first."""
    return await sql.column(
        """SELECT game_id FROM (
            SELECT game_id, searched FROM games g INDEXED BY games_by_player CROSS JOIN results r
            WHERE g.player_id = ? AND game_id = id AND r.moves AND counts_as != ?
            ORDER BY id DESC LIMIT ?) WHERE NOT searched""",
        (player_id, CountsAs.REPEAT, latest),
    )


async def add_mistakes(db: Database, game_id: int, found: Sequence[Puzzle]) -> None:
    """Store the puzzles that a game's search found, unless the game has been erased since."""
    async with db.transaction(brief=True) as tx:
        await tx.run("UPDATE results SET searched = 1 WHERE game_id = ?", (game_id,))
        for puzzle in found:
            await tx.run(
                """INSERT INTO puzzles (player_id, level, idea, text)
                SELECT player_id, ?, ?, ? FROM results WHERE game_id = ?""",
                (puzzle.level, puzzle.idea, puzzle.text(), game_id),
            )
