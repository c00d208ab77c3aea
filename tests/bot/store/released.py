import sqlite3
from contextlib import closing


def rows_in(file, statement):
    """From a released database, which is left byte for byte as it is."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as db:
        return db.execute(statement).fetchall()
