"""Each day's deals, and who has spent their ranked attempt."""

from datetime import date
from typing import NamedTuple

from bot.store.database import Sql
from bot.store.errors import reading_row
from engine.deals import Deck, deck_text, read_deck
from engine.rules import Difficulty


class Daily(NamedTuple):
    day: date
    draw: int
    deck: Deck
    plan: str
    difficulty: Difficulty
    secret: bytes
    par: int | None


async def load(sql: Sql, day: date, draw: int) -> Daily | None:
    row = await sql.one(
        "SELECT deck, plan, difficulty, secret, par FROM dailies WHERE day = ? AND draw = ?",
        (day.isoformat(), draw),
    )
    if row is None:
        return None
    with reading_row("dailies", f"{day}, Draw {draw}"):
        return Daily(
            day, draw, read_deck(row[0]), row[1], Difficulty(row[2]), bytes(row[3]), row[4]
        )


async def terms(sql: Sql, day: date) -> dict[int, tuple[Difficulty, int | None]]:
    """Read the difficulty and the par of each of a day's deals, by draw."""
    statement = "SELECT draw, difficulty, par FROM dailies WHERE day = ? ORDER BY draw"
    rows = await sql.all(statement, (day.isoformat(),))
    with reading_row("dailies", str(day)):
        return {draw: (Difficulty(difficulty), par) for draw, difficulty, par in rows}


async def exists(sql: Sql, day: date, draw: int) -> bool:
    values = (day.isoformat(), draw)
    return bool(await sql.one("SELECT 1 FROM dailies WHERE day = ? AND draw = ?", values))


async def add(tx: Sql, daily: Daily) -> None:
    day, draw, deck, *rest = daily
    await tx.run(
        "INSERT INTO dailies VALUES (?, ?, ?, ?, ?, ?, ?, 1)",
        (day.isoformat(), draw, deck_text(deck), *rest),
    )


async def is_spent(sql: Sql, day: date, mark: bytes) -> bool:
    values = (day.isoformat(), mark)
    return bool(await sql.one("SELECT 1 FROM attempts WHERE day = ? AND mark = ?", values))


async def spend(tx: Sql, day: date, mark: bytes) -> None:
    await tx.run("INSERT INTO attempts VALUES (?, ?)", (day.isoformat(), mark))


async def forget_attempts(tx: Sql, before: date) -> None:
    await tx.run("DELETE FROM attempts WHERE day < ?", (before.isoformat(),))


async def servers_still_playing(sql: Sql, day: date) -> set[int]:
    """Servers where someone's ranked attempt at that day is still open."""
    return set(
        await sql.column(
            """SELECT server_id FROM games INDEXED BY games_due CROSS JOIN members USING (player_id)
            WHERE outcome IS NULL AND deadline IS NOT NULL AND day = ?""",
            (day.isoformat(),),
        )
    )
