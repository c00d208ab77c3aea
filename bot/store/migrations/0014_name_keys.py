"""A key for each member's name, by which two who have the same name are found."""

import sqlite3
from collections.abc import Iterator

from bot.facts.names import name_key


def migrate(db: sqlite3.Connection) -> Iterator[float]:
    db.create_function("key_of", 1, lambda name: name_key(str(name)))
    db.execute("ALTER TABLE members ADD COLUMN name_key TEXT")
    db.execute("UPDATE members SET name_key = key_of(name)")
    db.execute("CREATE INDEX members_by_name ON members (server_id, name_key)")
    yield 1
