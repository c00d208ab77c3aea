"""`klondike backup` and `klondike restore`."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import click

from bot.config import ConfigError, load_settings
from bot.facts.errors import StoreError
from bot.store import schema
from bot.store.backup import JOURNALS, check_database, copy_database, replace_database
from bot.store.lock import sole_use


@click.command()
@click.argument("target", type=click.Path(), required=False)
@click.option("--force", is_flag=True, help="Replace TARGET if it exists.")
def backup(target: str | None, force: bool) -> None:
    """Copy the database, also while the bot runs.

    TARGET is a file, or a folder for a dated file. Default: the database's folder.
    An empty or damaged database is refused.
    """
    with _in_one_line("No backup was made"):
        database = load_settings().database
        if not database.is_file():
            raise StoreError(f"there is no database at {database.resolve()}. Check KLONDIKE_DB")
        path = Path(target) if target else database.parent
        if path.is_dir() or (target or "").endswith(("/", os.sep)):
            path = _dated(path / database.name, "bak")
        if not path.parent.is_dir():
            raise StoreError(f"there is no folder {path.parent}")
        if _is_part_of(database, path):
            raise StoreError(f"{path} is one of the database's own files")
        if path.exists() and not force:
            raise StoreError(f"{path} exists. Choose another name, or pass --force")
        copy_database(database, path)
    click.echo(f"Backed up {database} to {path}")


@click.command()
@click.argument("backup", type=click.Path(path_type=Path, readable=False, allow_dash=True))
def restore(backup: Path) -> None:
    """Put BACKUP in place of the database, and keep the old one. Stop the bot first.

    With - for BACKUP, it is read from standard input.
    """
    with _in_one_line("Nothing was restored"), ExitStack() as held:
        database, source = load_settings().database, str(backup)
        held.enter_context(sole_use(database))
        if source == "-":
            source, backup = "standard input", held.enter_context(_piped_in(database.parent))
        if _is_part_of(database, backup):
            raise StoreError(f"{backup} is one of the database's own files")
        if check_database(backup) > schema.LATEST:
            raise StoreError(f"{backup} is from a newer release. Upgrade Klondike first")
        # Resolved, so that a link keeps pointing at the database and its journals are found.
        kept = _dated(database.resolve(), "replaced")
        replace_database(database.resolve(), backup, kept)
    click.echo(f"Restored {database} from {source}")
    if kept.exists():
        click.echo(f"The old database is kept as {kept}")


@contextmanager
def _piped_in(folder: Path) -> Iterator[Path]:
    """Save standard input as a file. In a container, a copied-in one would belong to root."""
    if sys.stdin.isatty():
        raise StoreError("pipe a backup in, as in `klondike restore - < FILE`")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        path = Path(scratch, "standard-input")
        with path.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield path


def _dated(path: Path, ending: str) -> Path:
    """Make a file name with the date and time that is not yet taken."""
    stem = f"{path}.{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (Path(f"{stem}{f'-{n}' if n > 1 else ''}.{ending}") for n in count(1))
    return next(name for name in names if not name.exists())


def _is_part_of(database: Path, path: Path) -> bool:
    own = {Path(f"{database.resolve()}{suffix}") for suffix in ("", ".lock", *JOURNALS)}
    return path.resolve() in own


@contextmanager
def _in_one_line(outcome: str) -> Iterator[None]:
    try:
        yield
    except (ConfigError, StoreError, sqlite3.Error, OSError) as error:
        raise click.ClickException(f"{outcome}: {str(error).rstrip('.')}.") from None
