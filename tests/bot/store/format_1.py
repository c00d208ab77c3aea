"""Larger databases in format 1, made from the released sample."""

import math
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "data/format-1.db"

# Parents first. Triggers fill `places`.
_TABLES = ("players", "bars", "members", "races", "games", "results", "standings", "removals")
_TABLES += ("racers", "coops", "coop_seats", "coop_taps")
_IDS = {"id", "player_id", "host_id", "starter_id", "turn_of", "game_id", "rival_id", "race_id"}
_GAP = 100  # wider than the range of any kind of id in the sample


def grown(path, games):
    """At least so many games: the sample's players, with all they did, over and over."""
    shutil.copyfile(SAMPLE, path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        (each,) = db.execute("SELECT count(*) FROM games").fetchone()
        db.execute("CREATE TEMP TABLE copies (shift)")
        db.execute("BEGIN")
        shifts = [(copy * _GAP,) for copy in range(1, math.ceil(games / each))]
        db.executemany("INSERT INTO copies VALUES (?)", shifts)
        for table in _TABLES:
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(f"{name} + shift" if name in _IDS else name for name in names)
            db.execute(f"CREATE TEMP TABLE sample AS SELECT * FROM {table}")
            db.execute(f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN sample")
            db.execute("DROP TABLE sample")
        db.execute("COMMIT")
        db.execute("PRAGMA journal_mode = WAL")
    return path
