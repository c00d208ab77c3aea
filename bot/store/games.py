"""Stored games: the cards, the rules and the moves. Loading replays them."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from bot.store.database import Database, Row, Sql
from bot.store.errors import DamagedGame, StaleWrite
from engine.deals import deck_text, read_deck
from engine.game import Game
from engine.rules import Difficulty, Rules, Scoring


class Kind(StrEnum):
    """A player has one open game of each kind at most. `bot.play` has a policy for each."""

    FREE = "free"
    DAILY = "daily"
    RACE = "race"
    COOP = "coop"
    EVENT = "event"


class Outcome(StrEnum):
    WON = "won"
    RESIGNED = "resigned"
    REPLACED = "replaced"
    EXPIRED = "expired"


class InEvent(NamedTuple):
    """Which of an event's deals a game is."""

    id: int
    name: str
    number: int
    deals: int
    par: int | None  # of an entrant's own deal


@dataclass(frozen=True, slots=True)
class SavedGame:
    game: Game
    player_id: int | None  # None in co-op
    started_at: float
    tapped_at: float
    id: int = 0
    kind: Kind = Kind.FREE
    difficulty: Difficulty | None = None  # None for a chosen deal
    deal_number: int | None = None
    ranked: bool = False
    day: date | None = None  # the daily whose cards these are
    race_id: int | None = None  # the race whose cards these are
    rival_id: int | None = None  # the game that this one challenges
    replays_id: int | None = None  # the game that this one plays on from
    event: InEvent | None = None
    deadline: float | None = None
    waiting: int = 0  # 0 while in play; higher for the game that waited later
    version: int = 0  # goes up with each change to the cards; buttons carry it
    undos: int = 0
    rewound: int = 0  # taps that a restart or a rewind has just undone
    assisted: bool = False
    seconds: float = 0
    pace: bytes = b""  # the time between its taps, as inspection/pace.py stores it
    plan: str = ""  # the solver's winning line
    outcome: Outcome | None = None
    ended_at: float | None = None

    @property
    def score(self) -> int:
        position = self.game.position
        return position.score + (position.rules.time_bonus(self.seconds) if position.won else 0)


_CHANGING = (
    *("version", "undos", "rewound", "assisted", "seconds", "tapped_at"),
    *("score", "moves", "home", "plan", "log", "undone", "pace"),
)
_AS_READ = "WHERE id = ? AND version = ? AND outcome IS NULL"
# Naming no indexed column keeps an ordinary tap to one page of the file.
_UPDATE = f"UPDATE games SET {' = ?, '.join(_CHANGING)} = ? {_AS_READ}"


def _changing(saved: SavedGame) -> Row:
    game = saved.game
    return (
        *(saved.version, saved.undos, saved.rewound, saved.assisted, saved.seconds),
        *(saved.tapped_at, saved.score, game.moves, game.position.home),
        *(saved.plan, game.log, game.undone, saved.pace),
    )


async def add(tx: Sql, saved: SavedGame) -> SavedGame:
    rules = saved.game.rules
    row = {
        "player_id": saved.player_id,
        "kind": saved.kind,
        "deck": deck_text(saved.game.deck),
        "draw": rules.draw,
        "passes": rules.passes,
        "scoring": rules.scoring,
        "difficulty": saved.difficulty,
        "deal_number": saved.deal_number,
        "ranked": saved.ranked,
        "day": saved.day and saved.day.isoformat(),
        "race_id": saved.race_id,
        "rival_id": await _unless_erased(tx, saved.rival_id),
        "replays_id": await _unless_erased(tx, saved.replays_id),
        "started_at": saved.started_at,
        "deadline": saved.deadline,
        **dict(zip(_CHANGING, _changing(saved), strict=True)),
    }
    return replace(saved, id=await tx.insert("games", row))


async def _unless_erased(tx: Sql, game_id: int | None) -> int | None:
    return game_id and await tx.value("SELECT id FROM games WHERE id = ?", (game_id,))


async def save(db: Database, saved: SavedGame, read_at: int) -> None:
    """Commit an open game by itself. Raises StaleWrite unless its version is still `read_at`."""
    if not await db.write(_UPDATE, (*_changing(saved), saved.id, read_at)):
        raise StaleWrite(saved.id)


async def update(tx: Sql, saved: SavedGame, read_at: int) -> None:
    """As `save`, with the game's end or its waiting. An ended game never changes again."""
    if not await tx.change(_UPDATE, (*_changing(saved), saved.id, read_at)):
        raise StaleWrite(saved.id)
    await tx.run(
        "UPDATE games SET waiting = ?, outcome = ?, ended_at = ? WHERE id = ?",
        (saved.waiting, saved.outcome, saved.ended_at, saved.id),
    )


async def set_aside(tx: Sql, game_id: int, now: float) -> None:
    """Close a damaged game, and keep its row as it is for whoever wants to mend it."""
    await tx.run(
        "UPDATE games SET outcome = 'damaged', ended_at = ? WHERE id = ? AND outcome IS NULL",
        (now, game_id),
    )


async def keep_plan(db: Database, game_id: int, plan: str) -> None:
    await db.write("UPDATE games SET plan = ? WHERE id = ?", (plan, game_id))


async def load(sql: Sql, game_id: int) -> SavedGame | None:
    """Raises DamagedGame if the row doesn't replay."""
    rows = await sql.records("SELECT * FROM games WHERE id = ?", (game_id,))
    if not rows:
        return None
    event = await _in_event(sql, game_id) if rows[0]["kind"] == Kind.EVENT else None
    try:
        return replace(await asyncio.to_thread(_replayed, rows[0]), event=event)
    except (ValueError, TypeError, AttributeError) as error:
        raise DamagedGame(game_id) from error


async def _in_event(sql: Sql, game_id: int) -> InEvent | None:
    """None once the event has been deleted with its server."""
    row = await sql.one(
        """SELECT id, name, number, deals, par FROM event_games JOIN events ON id = event_id
        WHERE game_id = ?""",
        (game_id,),
    )
    return InEvent(*row) if row else None


def _replayed(row: dict[str, Any]) -> SavedGame:
    deck = read_deck(row["deck"])
    rules = Rules(row["draw"], row["passes"], Scoring(row["scoring"]))
    if row["undone"]:
        Game.load(deck, rules, row["log"] + row["undone"])
    ended = row["outcome"] is not None
    return SavedGame(
        Game.load(deck, rules, row["log"], row["undone"]),
        row["player_id"],
        float(row["started_at"]),
        float(row["tapped_at"]),
        id=row["id"],
        kind=Kind(row["kind"]),
        difficulty=None if row["difficulty"] is None else Difficulty(row["difficulty"]),
        deal_number=None if row["deal_number"] is None else int(row["deal_number"]),
        ranked=bool(row["ranked"]),
        day=None if row["day"] is None else date.fromisoformat(row["day"]),
        race_id=row["race_id"],
        rival_id=row["rival_id"],
        replays_id=row["replays_id"],
        deadline=None if row["deadline"] is None else float(row["deadline"]),
        waiting=int(row["waiting"]),
        version=int(row["version"]),
        undos=int(row["undos"]),
        rewound=int(row["rewound"]),
        assisted=bool(row["assisted"]),
        seconds=float(row["seconds"]),
        pace=bytes(memoryview(row["pace"])),
        plan=str(row["plan"]),
        outcome=Outcome(row["outcome"]) if ended else None,
        ended_at=float(row["ended_at"]) if ended else None,
    )


async def open_ids(sql: Sql, player_id: int) -> list[int]:
    """The game in play, if there is one, and then those that wait, the last to wait first."""
    return await sql.column(
        """SELECT id FROM games INDEXED BY one_open_game_of_a_kind
        WHERE player_id = ? AND outcome IS NULL ORDER BY waiting != 0, waiting DESC""",
        (player_id,),
    )


async def last_ended_id(sql: Sql, player_id: int, with_moves: bool) -> int | None:
    found: int | None = await sql.value(
        """SELECT id FROM games WHERE player_id = ? AND outcome != 'damaged' AND moves >= ?
        ORDER BY ended_at DESC, id DESC LIMIT 1""",
        (player_id, with_moves),
    )
    return found


async def overdue(sql: Sql, now: float) -> list[int]:
    """An event ends its own, which may be thousands, so that they keep no other waiting."""
    return await sql.column(
        """SELECT id FROM games INDEXED BY games_due
        WHERE outcome IS NULL AND deadline IS NOT NULL AND deadline <= ? AND kind != 'event'""",
        (now,),
    )
