"""Whole copies of a database. These raise sqlite3.Error or OSError, and leave no half a file."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

# A stale one of these beside a restored database would be played into it.
_JOURNALS = ("-wal", "-shm", "-journal")


def connect_existing(path: Path) -> closing[sqlite3.Connection]:
    """A connection that never creates the file."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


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
        for suffix in ("", *_JOURNALS):
            with suppress(FileNotFoundError):
                shutil.copy2(f"{database}{suffix}", f"{kept}{suffix}")
                _flush(Path(f"{kept}{suffix}"))
        for suffix in _JOURNALS:
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        draft.replace(database)


@contextmanager
def _draft_of(source: Path, target: Path) -> Iterator[Path]:
    """A finished copy beside `target`, readable by its owner alone."""
    handle, name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".part", dir=target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        with connect_existing(source) as original, connect_existing(draft) as copy:
            # This read waits only so long for a lock, where `backup` would wait for ever.
            original.execute("BEGIN")
            original.execute("SELECT count(*) FROM sqlite_schema").fetchone()
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE").fetchone()
        _flush(draft)
        yield draft
    finally:
        for suffix in ("", *_JOURNALS):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)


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
