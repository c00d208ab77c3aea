"""An event's cards: the deals that all share, and spare ones with a par."""

from typing import NamedTuple

from bot.store.database import Database, Sql
from bot.store.errors import reading_row
from engine.deals import Deck, deck_text, read_deck
from engine.rules import Difficulty


class EventDeal(NamedTuple):
    deck: Deck
    plan: str
    par: int | None = None  # of an entrant's own deal


class Grade(NamedTuple):
    draw: int
    difficulty: Difficulty


async def shared(sql: Sql, event_id: int, number: int) -> EventDeal | None:
    row = await sql.one(
        "SELECT deck, plan FROM event_deals WHERE event_id = ? AND number = ?", (event_id, number)
    )
    with reading_row("event_deals", f"{event_id}, deal {number}"):
        return EventDeal(read_deck(row[0]), row[1]) if row else None


async def add_shared(db: Database, event_id: int, number: int, deal: EventDeal) -> None:
    await db.write(
        "INSERT INTO event_deals VALUES (?, ?, ?, ?)",
        (event_id, number, deck_text(deal.deck), deal.plan),
    )


async def add_spare(db: Database, grade: Grade, deal: EventDeal) -> None:
    await db.write(
        "INSERT INTO spare_deals VALUES (NULL, ?, ?, ?, ?, ?)",
        (*grade, deck_text(deal.deck), deal.plan, deal.par),
    )


async def take_spare(db: Database, grade: Grade) -> EventDeal | None:
    """It is deleted before it is read, so a damaged one fails only once."""
    async with db.transaction() as tx:
        row = await tx.one(
            "SELECT id, deck, plan, par FROM spare_deals WHERE draw = ? AND difficulty = ? LIMIT 1",
            grade,
        )
        if row is None:
            return None
        await tx.run("DELETE FROM spare_deals WHERE id = ?", row[:1])
    with reading_row("spare_deals", row[0]):
        return EventDeal(read_deck(row[1]), row[2], int(row[3]))


async def short_of_spares(sql: Sql, wanted: int) -> list[Grade]:
    """The grades that an event needs and that have fewer than that; the shortest first."""
    rows = await sql.all(
        """SELECT draw, difficulty, (SELECT count(*) FROM spare_deals s
            WHERE s.draw = e.draw AND s.difficulty = e.difficulty) AS ready
        FROM (SELECT DISTINCT draw, difficulty FROM events WHERE NOT closed AND own_deals) e
        WHERE ready < ? ORDER BY ready""",
        (wanted,),
    )
    with reading_row("events", "with own deals"):
        return [Grade(draw, Difficulty(difficulty)) for draw, difficulty, _ in rows]
