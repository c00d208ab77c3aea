"""Stored games: the cards, the rules and the moves. Loading replays them."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from bot.store.database import Database, Row, Sql
from bot.store.errors import DamagedGame
from engine.deals import deck_text, read_deck
from engine.game import Game
from engine.rules import Difficulty, Rules, Scoring


class Outcome(StrEnum):
    WON = "won"
    RESIGNED = "resigned"
    REPLACED = "replaced"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class SavedGame:
    game: Game
    player_id: int | None  # None in co-op
    started_at: float
    tapped_at: float
    id: int = 0
    difficulty: Difficulty | None = None  # None for a chosen deal
    deal_number: int | None = None
    ranked: bool = False
    day: date | None = None
    race_id: int | None = None
    rival_id: int | None = None
    deadline: float | None = None
    version: int = 0  # goes up with each change to the cards; buttons carry it
    undos: int = 0
    assisted: bool = False
    seconds: float = 0
    plan: str = ""  # the solver's winning line
    outcome: Outcome | None = None
    ended_at: float | None = None

    @property
    def score(self) -> int:
        position = self.game.position
        return position.score + (position.rules.time_bonus(self.seconds) if position.won else 0)

    @property
    def shares_cards(self) -> bool:
        """Whether others play these cards too, so that the board is private."""
        return self.day is not None or self.race_id is not None

    @property
    def is_contest(self) -> bool:
        """Whether this is the attempt that counts in a daily or a race."""
        return self.ranked and self.shares_cards

    @property
    def is_race(self) -> bool:
        return self.ranked and self.race_id is not None

    @property
    def is_coop(self) -> bool:
        return self.player_id is None


_CHANGING = (
    *("version", "undos", "assisted", "seconds", "tapped_at", "score", "moves", "home"),
    *("plan", "log", "undone"),
)
# Naming no indexed column keeps an ordinary tap to one page of the file.
_UPDATE = f"UPDATE games SET {' = ?, '.join(_CHANGING)} = ? WHERE id = ? AND outcome IS NULL"


def _changing(saved: SavedGame) -> Row:
    game = saved.game
    return (
        *(saved.version, saved.undos, saved.assisted, saved.seconds, saved.tapped_at),
        *(saved.score, game.moves, game.position.home, saved.plan, game.log, game.undone),
    )


async def add(tx: Sql, saved: SavedGame) -> SavedGame:
    rules = saved.game.rules
    row = {
        "player_id": saved.player_id,
        "deck": deck_text(saved.game.deck),
        "draw": rules.draw,
        "passes": rules.passes,
        "scoring": rules.scoring,
        "difficulty": saved.difficulty,
        "deal_number": saved.deal_number,
        "ranked": saved.ranked,
        "day": saved.day and saved.day.isoformat(),
        "race_id": saved.race_id,
        "rival_id": saved.rival_id,
        "started_at": saved.started_at,
        "deadline": saved.deadline,
        **dict(zip(_CHANGING, _changing(saved), strict=True)),
    }
    return replace(saved, id=await tx.insert("games", row))


async def save(db: Database, saved: SavedGame) -> None:
    """Commit an open game by itself."""
    await db.write(_UPDATE, (*_changing(saved), saved.id))


async def update(tx: Sql, saved: SavedGame) -> None:
    """Write a game, and its end if it has one. An ended game never changes again."""
    await tx.run(_UPDATE, (*_changing(saved), saved.id))
    if saved.outcome is not None:
        await _end(tx, saved.id, saved.outcome, saved.ended_at)


async def set_aside(tx: Sql, game_id: int, now: float) -> None:
    """Close a damaged game, and keep its row as it is for whoever wants to mend it."""
    await _end(tx, game_id, "damaged", now)


async def _end(tx: Sql, game_id: int, outcome: str, at: float | None) -> None:
    await tx.run(
        "UPDATE games SET outcome = ?, ended_at = ? WHERE id = ? AND outcome IS NULL",
        (outcome, at, game_id),
    )


async def keep_plan(db: Database, game_id: int, plan: str) -> None:
    await db.write("UPDATE games SET plan = ? WHERE id = ?", (plan, game_id))


async def load(sql: Sql, game_id: int) -> SavedGame | None:
    """Raises DamagedGame if the row doesn't replay."""
    row = await sql.one(
        """SELECT deck, draw, passes, scoring, log, undone, player_id, started_at, tapped_at,
        difficulty, deal_number, ranked, day, race_id, rival_id, deadline, version, undos,
        assisted, seconds, plan, outcome, ended_at FROM games WHERE id = ?""",
        (game_id,),
    )
    if row is None:
        return None
    try:
        return await asyncio.to_thread(_replayed, game_id, row)
    except (ValueError, TypeError, AttributeError) as error:
        raise DamagedGame(game_id) from error


def _replayed(game_id: int, row: Row) -> SavedGame:
    cards, draw, passes, scoring, log, undone, player_id, started_at, tapped_at = row[:9]
    difficulty, number, ranked, day, race_id, rival_id, deadline, version, undos = row[9:18]
    assisted, seconds, plan, outcome, ended_at = row[18:]
    deck, rules = read_deck(cards), Rules(draw, passes, Scoring(scoring))
    if undone:
        Game.load(deck, rules, log + undone)
    return SavedGame(
        Game.load(deck, rules, log, undone),
        player_id,
        float(started_at),
        float(tapped_at),
        id=game_id,
        difficulty=None if difficulty is None else Difficulty(difficulty),
        deal_number=None if number is None else int(number),
        ranked=bool(ranked),
        day=None if day is None else date.fromisoformat(day),
        race_id=race_id,
        rival_id=rival_id,
        deadline=None if deadline is None else float(deadline),
        version=int(version),
        undos=int(undos),
        assisted=bool(assisted),
        seconds=float(seconds),
        plan=str(plan),
        outcome=None if outcome is None else Outcome(outcome),
        ended_at=None if outcome is None else float(ended_at),
    )


async def open_id(sql: Sql, player_id: int) -> int | None:
    found: int | None = await sql.value(
        "SELECT id FROM games INDEXED BY one_open_game WHERE player_id = ? AND outcome IS NULL",
        (player_id,),
    )
    return found


async def last_ended_id(sql: Sql, player_id: int) -> int | None:
    """The latest ended game in which a move stands."""
    found: int | None = await sql.value(
        """SELECT id FROM games WHERE player_id = ? AND outcome != 'damaged' AND moves
        ORDER BY id DESC LIMIT 1""",
        (player_id,),
    )
    return found


async def overdue(sql: Sql, now: float) -> list[int]:
    return await sql.column(
        """SELECT id FROM games INDEXED BY games_due
        WHERE outcome IS NULL AND deadline IS NOT NULL AND deadline <= ?""",
        (now,),
    )
