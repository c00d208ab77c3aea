"""What can go wrong with the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import KlondikeError

DAMAGE_REMEDY = "Stop the bot, run `klondike doctor`, and `klondike restore` a backup"


class StoreError(Exception):
    """A read or write failed and changed nothing. The message is one line for the host."""


class Damaged(StoreError):
    """What is stored can't be read, so trying again won't help."""


class DamagedGame(Exception):
    """A stored game does not replay."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"game {game_id} does not replay")
        self.game_id = game_id


def is_corruption(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest is detail
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def reading_row(table: str, key: object) -> Iterator[None]:
    """Around turning a row into values. What fails is the row's fault, and not a player's."""
    try:
        yield
    except (KlondikeError, ValueError, TypeError, LookupError, AttributeError) as error:
        # Only the error's kind is named, since its text may quote hidden cards.
        raise Damaged(f"the row {key} of {table} is damaged ({type(error).__name__})") from None


class StaleWrite(StoreError):
    """Another program changed a game after this one read it."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"game {game_id} was changed by another writer")
