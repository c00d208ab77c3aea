"""Database files, sound and otherwise."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from bot.store import schema
from bot.store.database import Database


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def unused(path):
    """What the bot makes of no file, or of an emptied one."""

    async def create():
        await (await Database.open(path)).close()

    with ThreadPoolExecutor() as thread:  # the caller may have a loop running
        thread.submit(asyncio.run, create()).result()
    return path


def sound(path, *notes):
    """Today's schema, with a player, and a table of notes to tell copies apart."""
    with connect(unused(path)) as db:
        db.execute("INSERT INTO players (id, name) VALUES (1, 'someone')")
        db.execute("CREATE TABLE notes (note)")
        db.executemany("INSERT INTO notes VALUES (?)", [(note,) for note in notes])
    return path


def notes_in(path):
    with connect(path) as db:
        return [note for (note,) in db.execute("SELECT note FROM notes")]


def newer(path):
    with connect(sound(path)) as db:
        db.execute(f"PRAGMA user_version = {schema.LATEST + 1}")


def foreign(path):
    with connect(path) as db:
        db.execute("CREATE TABLE recipes (name)")


def text(path):
    path.write_text("These are not the games. " * 50)


def damaged(path):
    content = sound(path, "note").read_bytes()
    path.write_bytes(content[:-4096] + b"\xff" * 4096)


def overwrite_root_of_games(path):
    with connect(path) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def without_games(path):
    overwrite_root_of_games(sound(path))


def incomplete(path):
    with connect(sound(path)) as db:
        db.execute("DROP TABLE attempts")


def misnumbered(path):
    with connect(sound(path)) as db:
        db.execute("PRAGMA user_version = -1")


def cut_short(path):
    path.write_bytes(sound(path, "note").read_bytes()[:-8192])
