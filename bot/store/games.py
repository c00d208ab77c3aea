"""Stored games: the cards, the rules and the moves. Loading replays them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bot.facts.games import InEvent, Kind, Outcome
from bot.store.database import Database, Sql, Values
from bot.store.errors import DamagedGame, StaleWrite
from bot.store.rows import from_row
from engine.deals import deck_text, read_deck
from engine.game import Best, Game
from engine.rules import Difficulty, Rules, Scoring

_COUNT = ("own_score", "own_home", "own_moves")


@dataclass(frozen=True, slots=True)
class SavedGame:
    game: Game
    player_id: int | None  # None in co-op
    started_at: float
    tapped_at: float
    id: int = 0
    kind: Kind = Kind.FREE
    difficulty: Difficulty | None = None  # None for a chosen deal
    easy_unasked: bool = False  # the bot chose that difficulty, for a beginner
    deal_number: int | None = None
    ranked: bool = False
    day: date | None = None  # the daily whose cards these are
    race_id: int | None = None  # the race whose cards these are
    rival_id: int | None = None  # the game that this one challenges
    replays_id: int | None = None  # the game that this one plays on from
    event: InEvent | None = None
    par: int | None = None  # of its daily
    deadline: float | None = None
    waiting: int = 0  # 0 while in play; higher for the game that waited later
    version: int = 0  # goes up with each change to the cards; buttons carry it
    undos: int = 0
    rewound: int = 0  # taps that a restart or a rewind has just undone
    wiped: str = ""  # a log that Redo no longer has, and that turned up more cards than this one
    wiped_face_down: int = 0  # the cards that it did not turn up
    assisted: bool = False
    before_help: Best | None = None  # its best when help was first taken
    by_last_score: bool = False  # it ranks as games did before counts were kept
    seconds: float = 0
    pace: bytes = b""  # the time between its taps, as inspection/pace.py stores it
    plan: str = ""  # the solver's winning line
    last_ask: str = ""  # the receipt of the last tap from a browser that changed it
    outcome: Outcome | None = None
    ended_at: float | None = None

    @property
    def score(self) -> int:
        position = self.game.position
        return position.score + (position.rules.time_bonus(self.seconds) if position.won else 0)

    @property
    def own_taps(self) -> int:
        """The taps that can be taken back. A puzzle's first tap only sets up its position."""
        return self.game.taps - (self.kind is Kind.PUZZLE)

    @property
    def count(self) -> Best | None:
        """What it counts for if it is ranked: the best that its player reached on their own."""
        return None if self.by_last_score else self.before_help or self.game.best


def count_columns(saved: SavedGame) -> dict[str, int | None]:
    """Give a game's count as it is stored with the game and with its result."""
    return dict(zip(_COUNT, saved.count or (None,) * 3, strict=True))


def _changing(saved: SavedGame) -> dict[str, object]:
    """Return the columns that a tap can change. None is indexed, so a tap writes only one page."""
    return {
        "version": saved.version,
        "undos": saved.undos,
        "rewound": saved.rewound,
        "assisted": saved.assisted,
        "seconds": saved.seconds,
        "tapped_at": saved.tapped_at,
        "score": saved.score,
        "moves": saved.game.moves,
        "home": saved.game.position.home,
        "plan": saved.plan,
        "log": saved.game.log,
        "undone": saved.game.undone,
        "wiped": saved.wiped,
        "wiped_face_down": saved.wiped_face_down,
        "pace": saved.pace,
        "last_ask": saved.last_ask,
        **count_columns(saved),
    }


async def _write_tap(
    write: Callable[[str, Values], Awaitable[int]], saved: SavedGame, read: SavedGame
) -> None:
    row = _changing(saved)
    # A hint or a wait leaves the version alone, so that the board's buttons keep working.
    statement = f"""UPDATE games SET {" = ?, ".join(row)} = ? WHERE id = ? AND outcome IS NULL
        AND version = ? AND assisted = ? AND waiting = ? AND tapped_at = ?"""
    as_read = read.id, read.version, read.assisted, read.waiting, read.tapped_at
    if not await write(statement, (*row.values(), *as_read)):
        raise StaleWrite(saved.id)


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
        "easy_unasked": saved.easy_unasked,
        "deal_number": saved.deal_number,
        "ranked": saved.ranked,
        "day": saved.day and saved.day.isoformat(),
        "race_id": saved.race_id,
        "rival_id": await _unless_erased(tx, saved.rival_id),
        "replays_id": await _unless_erased(tx, saved.replays_id),
        "started_at": saved.started_at,
        "deadline": saved.deadline,
        **_changing(saved),
    }
    return replace(saved, id=await tx.insert("games", row))


async def _unless_erased(tx: Sql, game_id: int | None) -> int | None:
    return game_id and await tx.value("SELECT id FROM games WHERE id = ?", (game_id,))


async def save(db: Database, saved: SavedGame, read: SavedGame) -> None:
    """Commit an open game by itself. Raises StaleWrite if its row has changed since `read`."""
    await _write_tap(db.write, saved, read)


async def update(tx: Sql, saved: SavedGame, read: SavedGame) -> None:
    """Save a game's moves, its outcome and whether it is waiting. An ended game never changes."""
    await _write_tap(tx.change, saved, read)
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
    """Load a game by replaying it. Raises DamagedGame if the row doesn't replay."""
    rows = await sql.records(
        """SELECT *, (SELECT par FROM dailies WHERE day = games.day AND draw = games.draw) AS par
        FROM games WHERE id = ?""",
        (game_id,),
    )
    if not rows:
        return None
    event = await _in_event(sql, game_id) if rows[0]["kind"] == Kind.EVENT else None
    try:
        return await asyncio.to_thread(_replayed, rows[0], event)
    except (ValueError, TypeError, AttributeError) as error:
        raise DamagedGame(game_id) from error


async def _in_event(sql: Sql, game_id: int) -> InEvent | None:
    """Find a game's place in its event, or None if that was deleted with its server."""
    row = await sql.one(
        """SELECT id, name, number, deals, par, by_count
        FROM event_games JOIN events ON id = event_id WHERE game_id = ?""",
        (game_id,),
    )
    return InEvent(*row) if row else None


def _replayed(row: dict[str, Any], event: InEvent | None) -> SavedGame:
    deck = read_deck(row["deck"])
    rules = Rules(row["draw"], row["passes"], Scoring(row["scoring"]))
    if row["undone"]:
        Game.load(deck, rules, row["log"] + row["undone"])
    count = None if row["own_score"] is None else Best(*(int(row[name]) for name in _COUNT))
    # An open game from before counts were kept has one from now on, unless it has had help.
    too_late = count is None and bool(row["assisted"] or row["outcome"])
    return from_row(
        SavedGame,
        row,
        game=Game.load(deck, rules, row["log"], row["undone"]),
        event=event,
        before_help=count if row["assisted"] else None,
        by_last_score=too_late or bool(event and not event.by_count),
        pace=bytes(memoryview(row["pace"])),
        ended_at=None if row["outcome"] is None else float(row["ended_at"]),
    )


async def open_ids(sql: Sql, player_id: int) -> list[int]:
    """The game in play, if there is one, and then those that wait, the last to wait first."""
    return await sql.column(
        """SELECT id FROM games INDEXED BY one_open_game_of_a_kind
        WHERE player_id = ? AND outcome IS NULL ORDER BY waiting != 0, waiting DESC""",
        (player_id,),
    )


async def last_ended_id(sql: Sql, player_id: int, with_moves: bool) -> int | None:
    return await sql.number(
        """SELECT id FROM games WHERE player_id = ? AND outcome != 'damaged' AND moves >= ?
        AND kind != 'lesson' ORDER BY ended_at DESC, id DESC LIMIT 1""",
        (player_id, with_moves),
    )


async def count_begun(sql: Sql, player_id: int, most: int, kind: Kind | None = None) -> int:
    """Count a player's games, or those of one kind, and stop at `most`."""
    statement = """SELECT count(*) FROM (SELECT 1 FROM games INDEXED BY games_by_player
        WHERE player_id = ? AND kind = coalesce(?, kind) LIMIT ?)"""
    return await sql.number(statement, (player_id, kind, most)) or 0


async def last_played_at(sql: Sql, player_id: int) -> float | None:
    """Find when a player last tapped or began a game, going by their latest and open ones."""
    found: float | None = await sql.value(
        """SELECT max(tapped_at) FROM games WHERE id IN (
            SELECT max(id) FROM games WHERE player_id = :player
            UNION SELECT id FROM games WHERE player_id = :player AND outcome IS NULL)""",
        {"player": player_id},
    )
    return found


async def overdue(sql: Sql, now: float) -> list[int]:
    """List open games past their deadline. Events end their own, which may be thousands."""
    return await sql.column(
        """SELECT id FROM games INDEXED BY games_due
        WHERE outcome IS NULL AND deadline IS NOT NULL AND deadline <= ? AND kind != 'event'""",
        (now,),
    )
