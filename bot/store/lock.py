"""One program at a time may own a database: the bot keeps games in memory between taps."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.facts.errors import StoreError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold the lock file beside `database`. Raises StoreError if it is held or can't be made.

    The lock is SQLite's, so it works on every system and ends with its process, however that ends.
    """
    with ExitStack() as held:
        try:
            if not database.parent.is_dir():
                raise OSError(f"there is no folder {database.parent}")
            if database.is_dir():
                raise OSError("it is a folder")
            path = f"{database.resolve()}.lock"
            lock = held.enter_context(closing(sqlite3.connect(path, 0.5, isolation_level=None)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            # Never committed. On a file that it can't write, SQLite takes no exclusive lock.
            lock.execute("PRAGMA user_version = 1")
        except (OSError, ValueError) as error:
            raise StoreError(f"Can't use the database {database}: {error}.") from error
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                why = "a running Klondike has it. Stop that one first"
            else:
                why = f"{path} can't be written ({error}). Check its folder's permissions"
            raise StoreError(f"Can't use the database {database}: {why}.") from error
        yield
