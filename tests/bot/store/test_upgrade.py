import asyncio
import io
import logging
import re
import sqlite3
import sys
import threading
from pathlib import Path

import pytest

import bot.store.migrations
from bot.facts.errors import StoreError
from bot.store import schema, upgrade
from bot.store.backup import check_database
from bot.store.database import Database
from tests.bot.cli.databases import connect, notes_in, overwrite_root_of_games, sound

NEXT = schema.LATEST + 1
FOR_EVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"


@pytest.fixture
def path(tmp_path):
    return sound(tmp_path / "klondike.db", "old")


@pytest.fixture
def add(path, monkeypatch):
    return lambda step: monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])


def state(path):
    with connect(path) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], notes_in(path)


def in_two_halves(db):
    db.execute("UPDATE notes SET note = 'half'")
    yield 0.5
    db.execute("UPDATE notes SET note = ?", (threading.current_thread().name,))
    yield 1.0


def test_sql_and_python_files_are_found_in_order(tmp_path, monkeypatch):
    (tmp_path / "0001_a.sql").write_text("CREATE TABLE t (x); -- a; b\nINSERT INTO t VALUES (';')")
    (tmp_path / "0002_b.py").write_text("def migrate(db): db.execute('DELETE FROM t'); yield 1")
    monkeypatch.setattr(bot.store.migrations, "__path__", [str(tmp_path)])
    first, second = schema.find_migrations(tmp_path)
    with connect(":memory:") as db:
        assert (list(first(db))[-1], db.execute("SELECT x FROM t").fetchall()) == (1, [(";",)])
        assert (list(second(db)), db.execute("SELECT x FROM t").fetchall()) == ([1], [])
    (tmp_path / "0002_c.sql").touch()
    with pytest.raises(RuntimeError, match=r"0002_c\.sql should be number 3"):
        schema.find_migrations(tmp_path)


async def test_a_migration_runs_off_the_loop_and_logs_its_progress(path, add, caplog, monkeypatch):
    add(in_two_halves)
    monkeypatch.setattr(upgrade, "LOG_EVERY_SECONDS", 0)
    caplog.set_level(logging.INFO)
    await (await Database.open(path)).close()
    version, [thread] = state(path)
    assert version == NEXT and thread not in ("old", "half", threading.current_thread().name)
    assert f"Upgrading the database to format {NEXT}: 50%" in caplog.messages


async def test_a_terminal_gets_a_bar(path, add, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    add(in_two_halves)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    await (await Database.open(path)).close()
    assert f"\rUpgrading the database to format {NEXT}:   0%|" in terminal.getvalue()


@pytest.mark.parametrize(
    "slip", [lambda db: 1 / 0, lambda db: db.commit(), lambda db: db.executescript("SELECT 1;")]
)
async def test_a_python_migration_that_fails_or_commits_changes_nothing(path, add, slip):
    def migrate(db):
        yield from in_two_halves(db)
        slip(db)

    add(migrate)
    with pytest.raises(StoreError, match=f"upgrade to format {NEXT} failed, and was taken back"):
        await Database.open(path)
    assert state(path) == (schema.LATEST, ["old"])


async def test_a_stop_takes_back_a_migration_in_the_middle_of_a_statement(path, add):
    begun = threading.Event()

    def migrate(db):
        yield from in_two_halves(db)
        begun.set()
        db.execute(FOR_EVER)

    add(migrate)
    opening = asyncio.create_task(Database.open(path))
    await asyncio.to_thread(begun.wait)
    opening.cancel()
    await asyncio.wait([opening])
    with connect(path) as db:
        db.execute("BEGIN IMMEDIATE")  # waits for the migration to let go
    assert state(path) == (schema.LATEST, ["old"])


def test_the_check_knows_what_a_python_migration_makes(path, add, monkeypatch):
    def migrate(db):
        schema.run_script(db, "CREATE TABLE one (x); CREATE TABLE two (x);")
        yield 1.0

    add(migrate)
    monkeypatch.setattr(schema, "LATEST", NEXT)
    with connect(path) as db:
        db.executescript(f"CREATE TABLE one (x); PRAGMA user_version = {NEXT}")
    with pytest.raises(StoreError, match="lacks table two"):
        check_database(path)


@pytest.mark.parametrize("damaged", [False, True])
async def test_an_empty_or_damaged_database_replaces_no_earlier_copy(path, add, damaged):
    copy = sound(path.with_name(f"klondike.db.v{schema.LATEST}.bak"), "good")
    add(in_two_halves)
    if damaged:
        overwrite_root_of_games(path)
        with pytest.raises(StoreError, match=r"is damaged.*klondike restore"):
            await Database.open(path)
    else:
        with connect(path) as db:
            db.execute("DELETE FROM players")
        await (await Database.open(path)).close()
    assert notes_in(copy) == ["good"]
    assert state(path)[0] == (schema.LATEST if damaged else NEXT)


async def test_half_a_copy_that_a_kill_left_is_cleared(path, add):
    draft = path.with_name(f"klondike.db.v{schema.LATEST}.bak.abc.part")
    draft.touch()
    add(in_two_halves)
    await (await Database.open(path)).close()
    assert not draft.exists()


def test_an_old_sqlite_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(StoreError, match=r"has SQLite 3\.31\.1, and Klondike needs 3\.34"):
        upgrade.upgrade(tmp_path / "new.db", 1, threading.Event())
    assert not (tmp_path / "new.db").exists()


def test_no_sql_is_newer_than_the_oldest_sqlite_allowed():
    """Only the likeliest newer syntax is looked for. The SQLite that runs the tests accepts it."""
    newer = re.compile(
        r"ON CONFLICT\s+DO UPDATE|\bRETURNING\b|DROP COLUMN|\bMATERIALIZED\b|\bSTRICT\b|->>"
        r"|(RIGHT|FULL|FULL OUTER) JOIN|DISTINCT FROM|sqlite_schema|unixepoch"
    )
    store = Path(schema.__file__).parent
    sources = [*store.rglob("*.py"), *store.rglob("*.sql")]
    assert [path.name for path in sources if newer.search(path.read_text("utf-8"))] == []
