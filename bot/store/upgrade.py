"""Bringing a database file to today's format. It blocks, so the bot runs it in a thread."""

import glob
import logging
import sqlite3
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tqdm import tqdm

from bot.facts.errors import Damaged, StoreError
from bot.store import schema
from bot.store.backup import copy_database, format_of, is_empty

_log = logging.getLogger(__name__)

OLDEST_SQLITE = (3, 34)  # the oldest tested, as in Debian 11 and RHEL 9
LOG_EVERY_SECONDS = 5.0
_STEPS_BETWEEN_LOOKS = 200_000  # of SQLite's own: a few milliseconds


def need_sqlite() -> None:
    """Raise StoreError if this Python's SQLite is too old for the bot's SQL."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        has, needs = (".".join(map(str, n)) for n in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise StoreError(
            f"this Python has SQLite {has}, and Klondike needs {needs} or later. "
            "Upgrade the system's SQLite, or use a Python that comes with a newer one"
        )


def upgrade(path: Path, lock_seconds: float, stop: threading.Event) -> None:
    """Create the file, or back it up and migrate it. Raises StoreError, sqlite3.Error or OSError.

    Setting `stop` takes back the migration in hand.
    """
    need_sqlite()
    if not path.parent.is_dir():
        raise StoreError(f"there is no folder {path.parent}")
    with closing(sqlite3.connect(path, lock_seconds, isolation_level=None)) as db:
        version, latest = _format(db), len(schema.MIGRATIONS)
        # An empty one has nothing to keep, and its copy might replace one that has.
        outdated = 0 < version < latest and not is_empty(db)
        if outdated:
            backup = path.with_name(f"{path.name}.v{version}.bak")
            _log.info("Before its upgrade, the database is being copied to %s.", backup)
            for draft in path.parent.glob(f"{glob.escape(backup.name)}.*.part*"):
                draft.unlink()  # left by a kill
            copy_database(path, backup, stop)
        for setting in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
            db.execute(f"PRAGMA {setting}").fetchall()
        for number, migration in enumerate(schema.MIGRATIONS[version:], version + 1):
            with _progress(number, shown=outdated) as show:
                _migrate(db, number, migration, show, stop)
        # A real write, so that a read-only file is found now and not at the first move.
        db.execute(f"PRAGMA user_version = {latest}")


def _format(db: sqlite3.Connection) -> int:
    version = format_of(db)
    if version < 0:
        raise Damaged(f"it is damaged: it claims format {version}")
    if version > len(schema.MIGRATIONS):
        raise StoreError(
            f"it is from a newer release (format {version}; this one reads up to "
            f"{len(schema.MIGRATIONS)}). Upgrade Klondike, or restore a backup"
        )
    return version


def _migrate(
    db: sqlite3.Connection,
    number: int,
    migration: schema.Migration,
    show: Callable[[float], None],
    stop: threading.Event,
) -> None:
    share = 0.0

    def look_up() -> bool:
        """Show progress and say whether to stop. SQLite also calls this in long statements."""
        show(share)
        return stop.is_set()

    show(share)
    db.execute("BEGIN IMMEDIATE")
    db.set_progress_handler(look_up, _STEPS_BETWEEN_LOOKS)
    db.set_authorizer(_forbid_commits)
    try:
        for share in migration(db):  # noqa: B007  (look_up reads it)
            if look_up():
                raise StoreError("it was stopped")
    except Exception as error:
        if not isinstance(error, StoreError | sqlite3.Error):
            _log.exception("Migration %d failed.", number)
        raise StoreError(
            f"the upgrade to format {number} failed, and was taken back: {error}"
        ) from error
    finally:
        db.set_authorizer(None)
        db.set_progress_handler(None, 0)
    db.execute(f"PRAGMA user_version = {number}")
    db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    db.execute("COMMIT")


def _forbid_commits(action: int, *_: str | None) -> int:
    """Deny a commit inside a migration, as by `executescript`, which could leave it half done."""
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK


@contextmanager
def _progress(number: int, shown: bool) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, and otherwise a line in the log now and then."""
    if not shown:
        yield lambda share: None
        return
    title = f"Upgrading the database to format {number}"
    began, due = time.monotonic(), 0.0

    def log(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + LOG_EVERY_SECONDS
            _log.info("%s: %d%%", title, share * 100)

    if sys.stderr.isatty():
        layout = "{l_bar}{bar}| {elapsed}"
        with tqdm(desc=title, total=1.0, bar_format=layout, miniters=0, leave=False) as bar:

            def draw(share: float) -> None:
                bar.update(min(share, 1.0) - bar.n)

            yield draw
    else:
        yield log
    _log.info("The database is in format %d, after %.1f s.", number, time.monotonic() - began)
