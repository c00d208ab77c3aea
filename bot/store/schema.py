"""The numbered migrations. A released one is never edited: add the next.

One is `NNNN_name.sql`, or `NNNN_name.py` with `def migrate(db) -> Iterator[float]`, which yields
the share done. Either runs in one transaction, with foreign keys off, and must work on an empty
database. Memory must not grow with the tables: read rows from a cursor, not into a list.
"""

import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypeAlias

APPLICATION_ID = int.from_bytes(b"Klon")

Migration: TypeAlias = Callable[[sqlite3.Connection], Iterator[float]]


def run_script(db: sqlite3.Connection, script: str) -> None:
    """Run several statements in the open transaction, which `executescript` would commit."""
    for statement in _statements(script):
        db.execute(statement)


def sql_migration(script: str) -> Migration:
    def migrate(db: sqlite3.Connection) -> Iterator[float]:
        statements = list(_statements(script))
        for done, statement in enumerate(statements, 1):
            db.execute(statement)
            yield done / len(statements)

    return migrate


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def _in_python(name: str, db: sqlite3.Connection) -> Iterator[float]:
    # Imported only now, so that it may use this module.
    yield from import_module(f"bot.store.migrations.{name}").migrate(db)


def find_migrations(folder: Traversable) -> list[Migration]:
    found: list[Migration] = []
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        name, _, kind = file.name.rpartition(".")
        if not name[:4].isdigit() or kind not in ("sql", "py"):
            continue
        if int(name[:4]) != len(found) + 1:
            raise RuntimeError(f"The migration {file.name} should be number {len(found) + 1}.")
        if kind == "py":
            found.append(partial(_in_python, name))
        else:
            found.append(sql_migration(file.read_text(encoding="utf-8")))
    return found


MIGRATIONS = find_migrations(files("bot.store.migrations"))
LATEST = len(MIGRATIONS)
