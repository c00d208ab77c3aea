"""Checking and copying a whole database.

A copy that fails raises sqlite3.Error or OSError, and leaves no half a file.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store import schema
from bot.store.errors import StoreError

# A stale one of these beside a restored database would be played into it.
JOURNALS = ("-wal", "-shm", "-journal")


def check_database(path: Path) -> int:
    """Read all of a database, and return its format: 0 if it is empty. Raises StoreError."""
    if not path.is_file():
        raise StoreError(f"{path} is not a file")
    try:
        with _connect(path) as database:
            version: int = database.execute("PRAGMA user_version").fetchone()[0]
            owner = database.execute("PRAGMA application_id").fetchone()[0]
            tables = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
            if owner != schema.APPLICATION_ID and (version or tables):
                raise StoreError(f"{path} belongs to another program")
            verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
            missing = _parts_of_format(version) - _parts(database)
    except sqlite3.Error as error:
        raise StoreError(f"{path} can't be read: {error}") from error
    if verdict != "ok":
        raise StoreError(f"{path} is damaged: {verdict.splitlines()[-1]}")
    if version < 0 or missing:
        lack = f"lacks {min(missing)}" if missing else f"claims format {version}"
        raise StoreError(f"{path} is damaged: it {lack}")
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


def copy_database(source: Path, target: Path) -> None:
    """Copy one moment of `source`, which may be in use, into the single file `target`."""
    with _draft_of(source, target) as draft:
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
def _draft_of(source: Path, target: Path) -> Iterator[Path]:
    """A finished copy beside `target`, readable by its owner alone."""
    handle, name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".part", dir=target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        with _connect(source) as original, _connect(draft) as copy:
            # This read waits only so long for a lock, where `backup` would wait for ever.
            original.execute("BEGIN")
            original.execute("SELECT count(*) FROM sqlite_master").fetchone()
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE").fetchone()
        _flush(draft)
        yield draft
    finally:
        for suffix in ("", *JOURNALS):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)


def _connect(path: Path) -> closing[sqlite3.Connection]:
    """A connection that never creates the file."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


def _copy_access(old: Path, new: Path) -> None:
    """A database restored by root must still be the bot's to write."""
    shutil.copymode(old, new)
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(new, old.stat().st_uid, old.stat().st_gid)


def _flush(path: Path) -> None:
    # Windows flushes only what is open for writing.
    with path.open("rb+" if os.name == "nt" else "rb") as file:
        os.fsync(file.fileno())
