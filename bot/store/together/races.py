"""Races and who is in them."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Database, Sql
from bot.store.errors import reading_row
from engine.deals import Deck, deck_text, read_deck
from engine.rules import Difficulty


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    ENDED = "ended"
    CLOSED = "closed"  # a lobby that never started


class Remark(StrEnum):
    """What became of a lobby."""

    NONE = ""
    HOST_LEFT = "host left"
    EVERYONE_LEFT = "everyone left"
    NOT_STARTED = "not started"


@dataclass(frozen=True, slots=True)
class Race:
    """All but its cards, which `deal` reads."""

    server_id: int
    channel_id: int
    host_id: int | None
    draw: int
    difficulty: Difficulty
    minutes: int
    stage: Stage
    deadline: float
    message_id: int | None = None
    notice: Remark = Remark.NONE
    reposted: bool = False
    announced: bool = False
    chat_only: bool = False  # no move is taken from the table in the browser
    id: int = 0

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.ENDED, Stage.CLOSED)


class Racer(NamedTuple):
    player_id: int
    name: str
    replaces: int
    game_id: int | None  # None until they open their board
    outcome: str | None
    ended_at: float | None
    assisted: bool
    home: int
    score: int
    moves: int
    seconds: float
    username: str = ""

    @property
    def has_scored(self) -> bool:
        """Whether they have done anything that can earn a place."""
        return bool(self.home or self.score)


_COLUMNS = [field.name for field in fields(Race) if field.name != "id"]


async def add(tx: Sql, race: Race) -> Race:
    return replace(race, id=await tx.insert("races", {c: getattr(race, c) for c in _COLUMNS}))


async def update(tx: Sql, race: Race) -> None:
    # The host may have been erased since the race was read.
    await tx.run(
        """UPDATE races SET stage = ?, deadline = ?, notice = ?,
        host_id = (SELECT id FROM players WHERE id = ?) WHERE id = ?""",
        (race.stage, race.deadline, race.notice, race.host_id, race.id),
    )


async def set_deal(tx: Sql, race_id: int, deck: Deck, plan: str) -> None:
    values = (deck_text(deck), plan, race_id)
    await tx.run("UPDATE races SET deck = ?, plan = ? WHERE id = ?", values)


async def deal(sql: Sql, race_id: int) -> tuple[Deck, str]:
    """The cards and a winning line."""
    ((deck, plan),) = await sql.all("SELECT deck, plan FROM races WHERE id = ?", (race_id,))
    with reading_row("races", race_id):
        return read_deck(deck), plan


async def set_message(db: Database, race_id: int, message_id: int | None, reposted: bool) -> None:
    await db.write(
        "UPDATE races SET message_id = ?, reposted = reposted OR ? WHERE id = ?",
        (message_id, reposted, race_id),
    )


async def set_announced(db: Database, race_id: int) -> None:
    await db.write("UPDATE races SET announced = 1 WHERE id = ?", (race_id,))


async def load(sql: Sql, race_id: int) -> Race | None:
    row = await sql.one(f"SELECT {', '.join(_COLUMNS)}, id FROM races WHERE id = ?", (race_id,))
    if row is None:
        return None
    race = Race(*row)
    with reading_row("races", race_id):
        stage, grade, notice = Stage(race.stage), Difficulty(race.difficulty), Remark(race.notice)
    return replace(race, stage=stage, difficulty=grade, notice=notice)


async def racers(sql: Sql, race_id: int) -> list[Racer]:
    """In the order in which they joined."""
    rows = await sql.all(
        """SELECT r.player_id, name, replaces, game_id, outcome, ended_at + 0,
        coalesce(assisted + 0, 0), coalesce(home + 0, 0), coalesce(score + 0, 0),
        coalesce(moves + 0, 0), coalesce(seconds + 0, 0),
        (SELECT username FROM players WHERE id = r.player_id)
        FROM racers r LEFT JOIN games g ON g.id = game_id WHERE r.race_id = ? ORDER BY r.rowid""",
        (race_id,),
    )
    return [Racer(*row) for row in rows]


async def join(tx: Sql, race_id: int, player_id: int, name: str, replaces: int) -> None:
    values = (race_id, player_id, name, replaces)
    await tx.run("INSERT INTO racers VALUES (?, ?, ?, ?, NULL)", values)


async def leave(tx: Sql, race_id: int, player_id: int) -> None:
    await tx.run("DELETE FROM racers WHERE race_id = ? AND player_id = ?", (race_id, player_id))


async def seat(tx: Sql, race_id: int, player_id: int, game_id: int) -> None:
    await tx.run(
        "UPDATE racers SET game_id = ? WHERE race_id = ? AND player_id = ?",
        (game_id, race_id, player_id),
    )


async def unannounced(sql: Sql, due_by: float) -> list[int]:
    """Races with a deadline up to `due_by` whose public message is not final."""
    return await sql.column("SELECT id FROM races WHERE NOT announced AND deadline <= ?", (due_by,))


async def entered(sql: Sql, player_id: int, stage: Stage) -> list[int]:
    """The races at this stage in which a player has no board yet, the latest first."""
    return await sql.column(
        """SELECT id FROM racers JOIN races ON id = race_id
        WHERE player_id = ? AND game_id IS NULL AND stage = ? ORDER BY id DESC""",
        (player_id, stage),
    )


async def lobby_in(sql: Sql, channel_id: int, now: float) -> int | None:
    found: int | None = await sql.value(
        """SELECT id FROM races
        WHERE NOT announced AND stage = 'lobby' AND channel_id = ? AND deadline > ?""",
        (channel_id, now),
    )
    return found
