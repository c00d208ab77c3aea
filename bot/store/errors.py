"""What can go wrong with the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from bot.facts.errors import Damaged, StoreError
from engine.errors import KlondikeError

DAMAGE_REMEDY = "Stop the bot, run `klondike doctor`, and `klondike restore` a backup"


class DamagedGame(Exception):
    """A stored game does not replay."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"game {game_id} does not replay")
        self.game_id = game_id


def is_corruption(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_disk_fault(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


def is_lock(error: BaseException) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest is detail


@contextmanager
def reading_row(table: str, key: object) -> Iterator[None]:
    """Turn any failure to read a row's values into Damaged, since it is no player's fault."""
    try:
        yield
    except (KlondikeError, ValueError, TypeError, LookupError, AttributeError) as error:
        # Only the error's kind is named, since its text may quote hidden cards.
        raise Damaged(f"the row {key} of {table} is damaged ({type(error).__name__})") from None


class Locked(StoreError):
    """Another program holds the database's write lock."""


class StaleWrite(StoreError):
    """Another program changed a game after this one read it."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"game {game_id} was changed by another writer")
