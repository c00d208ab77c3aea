"""Checking and copying a whole database.

A copy that fails raises StoreError, sqlite3.Error or OSError. It leaves no half a file, and
what it was to replace is untouched.
"""

import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.facts.errors import Damaged, StoreError
from bot.store import schema
from bot.store.errors import is_corruption

# A stale one of these beside a restored database would be played into it.
JOURNALS = ("-wal", "-shm", "-journal")


def check_database(path: Path) -> int:
    """Read all of a database, and return its format: 0 if it is empty. Raises StoreError."""
    if not path.is_file():
        raise StoreError(f"{path} is not a file")
    try:
        with _connect(path) as database:
            return _check(database, path)
    except sqlite3.Error as error:
        raise _unreadable(path, error) from error


def format_of(database: sqlite3.Connection, name: object = "it") -> int:
    """Read a database's format, 0 if it is new. Raises StoreError if it is another program's."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    ours = database.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
    if not ours and (version or _parts(database)):
        raise StoreError(f"{name} belongs to another program")
    return version


def is_empty(database: sqlite3.Connection) -> bool:
    """Whether it has no player and no server. An emptied file regains its tables at a start."""
    anyone = "SELECT 1 FROM players UNION ALL SELECT 1 FROM servers LIMIT 1"
    return not _parts(database) or database.execute(anyone).fetchone() is None


def _unreadable(path: Path, error: sqlite3.Error) -> StoreError:
    if is_corruption(error):
        return Damaged(f"{path} is damaged: {error}")
    why = error if os.access(path, os.R_OK) else "this user has no permission"
    return StoreError(f"{path} can't be read: {why}")


def _check(database: sqlite3.Connection, path: Path) -> int:
    version = format_of(database, path)
    verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise Damaged(f"{path} is damaged: {verdict.splitlines()[-1]}")
    missing = _parts_of_format(version) - _parts(database)
    if version < 0 or missing:
        lack = f"lacks {min(missing)}" if missing else f"claims format {version}"
        raise Damaged(f"{path} is damaged: it {lack}")
    return version


def _parts(database: sqlite3.Connection) -> set[str]:
    return {row[0] for row in database.execute("SELECT type || ' ' || name FROM sqlite_master")}


def _parts_of_format(version: int) -> set[str]:
    """The tables, indexes, views and triggers that it has, as far as this release knows."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        if 0 < version <= schema.LATEST:
            for migration in schema.MIGRATIONS[:version]:
                list(migration(model))
        return {part for part in _parts(model) if " sqlite_" not in part}


def copy_database(source: Path, target: Path, stop: threading.Event | None = None) -> None:
    """Copy one moment of `source`, which may be in use, into the single file `target`.

    An empty or damaged source is refused. Setting `stop` gives up.
    """
    with _draft_of(source, target, stop) as draft:
        draft.replace(target)


def replace_database(database: Path, backup: Path, kept: Path) -> None:
    """Put a copy of `backup` in place of `database`, which nothing may have open.

    What was there, even if damaged, is kept as `kept`.
    """
    with _draft_of(backup, database) as draft:
        if database.exists():
            _copy_access(database, draft)
        for suffix in ("", *JOURNALS):
            with suppress(FileNotFoundError):
                shutil.copy2(f"{database}{suffix}", f"{kept}{suffix}")
                _flush(Path(f"{kept}{suffix}"))
        for suffix in JOURNALS:
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        draft.replace(database)


@contextmanager
def _draft_of(source: Path, target: Path, stop: threading.Event | None = None) -> Iterator[Path]:
    """A checked copy beside `target`, readable by its owner alone."""
    handle, name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".part", dir=target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        with _connect(source) as original, _connect(draft) as copy:
            # This read waits only so long for a lock, where `backup` would wait for ever.
            original.execute("BEGIN")
            original.execute("SELECT count(*) FROM sqlite_master").fetchone()
            original.backup(copy)
            original.execute("ROLLBACK")
            copy.execute("PRAGMA journal_mode = DELETE").fetchone()
            copy.set_progress_handler(stop.is_set if stop else None, 200_000)
            _check(copy, source)
            if is_empty(copy):
                raise StoreError(f"{source} is empty: it holds no player and no server")
        _flush(draft)
        yield draft
    except sqlite3.Error as error:
        if is_corruption(error):
            raise _unreadable(source, error) from error
        raise
    finally:
        for suffix in ("", *JOURNALS):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)


def _connect(path: Path) -> closing[sqlite3.Connection]:
    """A connection that never creates the file."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


def _copy_access(old: Path, new: Path) -> None:
    """Copy a file's mode and owner, so that the bot can write a database restored by root."""
    shutil.copymode(old, new)
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(new, old.stat().st_uid, old.stat().st_gid)


def _flush(path: Path) -> None:
    # Windows flushes only what is open for writing.
    with path.open("rb+" if os.name == "nt" else "rb") as file:
        os.fsync(file.fileno())
