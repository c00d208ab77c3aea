"""Events as they were set up, how far they have got, and the post that each still owes."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from bot.store.database import Database, Sql
from bot.store.errors import reading_row
from bot.store.servers.settings import Cause, Pause
from engine.rules import Difficulty


class Repeat(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"


class Owed(StrEnum):
    ANNOUNCEMENT = "announcement"
    ENDING = "ending"  # the podium, or word that it was cancelled


@dataclass(frozen=True, slots=True)
class Terms:
    """What an admin chooses."""

    name: str
    deals: int = 5
    days: int = 7
    draw: int = 1
    difficulty: Difficulty = Difficulty.MEDIUM
    repeat: Repeat | None = None
    own_deals: bool = False
    role_id: int | None = None
    account_age: int = 0  # in days


@dataclass(frozen=True, slots=True)
class Event:
    server_id: int
    channel_id: int
    terms: Terms
    zone: str
    first_start: float  # of the series
    starts_at: float
    ends_at: float
    post_at: float
    id: int = 0
    cancelled: bool = False
    closed: bool = False  # it is over, and so are all its games
    owed: Owed | None = Owed.ANNOUNCEMENT
    sending_since: float | None = None
    trouble: Pause | None = None

    def is_over(self, now: float) -> bool:
        return self.closed or self.cancelled or now >= self.ends_at


def _read(row: dict[str, Any]) -> Event:
    with reading_row("events", row["id"]):
        terms = Terms(
            str(row["name"]),
            int(row["deals"]),
            int(row["days"]),
            int(row["draw"]),
            Difficulty(row["difficulty"]),
            Repeat(row["repeat"]) if row["repeat"] else None,
            bool(row["own_deals"]),
            row["role_id"],
            int(row["account_age"]),
        )
        trouble = (row["trouble"] or "").split()
        return Event(
            row["server_id"],
            row["channel_id"],
            terms,
            row["zone"],
            float(row["first_start"]),
            float(row["starts_at"]),
            float(row["ends_at"]),
            float(row["post_at"]),
            row["id"],
            bool(row["cancelled"]),
            bool(row["closed"]),
            Owed(row["owed"]) if row["owed"] else None,
            row["sending_since"],
            Pause(Cause(trouble[0]), tuple(trouble[1:])) if trouble else None,
        )


async def _where(sql: Sql, condition: str, *values: object) -> list[Event]:
    rows = await sql.records(f"SELECT * FROM events WHERE {condition}", values)
    return [_read(row) for row in rows]


async def add(tx: Sql, event: Event, secret: bytes) -> int:
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (event.server_id,))
    row = asdict(event)
    terms = row.pop("terms")
    return await tx.insert("events", {**row, **terms, "id": None, "secret": secret})


async def load(sql: Sql, event_id: int) -> Event | None:
    return next(iter(await _where(sql, "id = ?", event_id)), None)


async def unclosed(sql: Sql, server_id: int) -> list[Event]:
    """Running or still to start; the first to end comes first."""
    return await _where(
        sql, "server_id = ? AND closed = 0 AND NOT cancelled ORDER BY ends_at, id", server_id
    )


async def past(sql: Sql, server_id: int, skip: int = 0, most: int = -1) -> list[Event]:
    """Those that ran to their end, the latest first."""
    return await _where(
        sql,
        """server_id = ? AND closed = 1 AND NOT cancelled
        ORDER BY ends_at DESC, id DESC LIMIT ? OFFSET ?""",
        *(server_id, most, skip),
    )


async def entered_by(sql: Sql, player_id: int, closed: bool) -> list[Event]:
    """The last to end comes first."""
    return await _where(
        sql,
        """id IN (SELECT event_id FROM event_games WHERE player_id = ?)
        AND closed = ? AND NOT cancelled ORDER BY ends_at DESC""",
        *(player_id, closed),
    )


async def to_close(sql: Sql, now: float) -> list[int]:
    return await sql.column("SELECT id FROM events WHERE NOT closed AND ends_at <= ?", (now,))


async def to_post(sql: Sql, now: float) -> list[int]:
    return await sql.column(
        """SELECT events.id FROM events JOIN servers ON servers.id = server_id
        WHERE owed IS NOT NULL AND post_at <= ? AND removed_at IS NULL""",
        (now,),
    )


async def cancel(tx: Sql, event_id: int, now: float) -> bool:
    """False if it had ended already."""
    return bool(
        await tx.change(
            """UPDATE events SET cancelled = 1, repeat = NULL, ends_at = :now
            WHERE id = :id AND NOT closed AND ends_at > :now""",
            {"id": event_id, "now": now},
        )
    )


async def stop_repeating(tx: Sql, event: Event) -> None:
    """Of whichever event of its series is not yet closed."""
    await tx.run(
        """UPDATE events SET repeat = NULL
        WHERE server_id = ? AND closed = 0 AND first_start = ? AND name = ?""",
        (event.server_id, event.first_start, event.terms.name),
    )


async def close(tx: Sql, event: Event, owed: Owed | None) -> None:
    await tx.run(
        """UPDATE events SET closed = 1, secret = x'', owed = ?, post_at = ends_at,
        sending_since = NULL WHERE id = ?""",
        (owed, event.id),
    )
    await tx.run("DELETE FROM event_attempts WHERE event_id = ?", (event.id,))
    await tx.run("DELETE FROM event_deals WHERE event_id = ?", (event.id,))


# The event may have closed while its announcement was on the way, and owe another post by now.
_STILL_OWED = "WHERE id = ? AND owed = ?"


async def set_sending(db: Database, event: Event, since: float | None) -> None:
    await db.write(
        f"UPDATE events SET sending_since = ? {_STILL_OWED}", (since, event.id, event.owed)
    )


async def settle_post(db: Database, event: Event, trouble: Pause | None) -> None:
    """It went out, or with `trouble` it never will."""
    await db.write(
        f"UPDATE events SET owed = NULL, sending_since = NULL, trouble = ? {_STILL_OWED}",
        (trouble and _written(trouble), event.id, event.owed),
    )


async def put_off_post(db: Database, event: Event, trouble: Pause, until: float) -> None:
    await db.write(
        f"UPDATE events SET trouble = ?, post_at = ? {_STILL_OWED}",
        (_written(trouble), until, event.id, event.owed),
    )


def _written(trouble: Pause) -> str:
    return " ".join([trouble.cause, *trouble.lacking])
