import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.facts.errors import StoreError
from bot.store import schema
from bot.store.database import Database

ADD = "INSERT INTO players (id, name) VALUES (?, 'someone')"


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
async def path(tmp_path):
    """A database in today's format, with one player in it."""
    path = tmp_path / "klondike.db"
    db = await Database.open(path)
    await db.write(ADD, (1,))
    await db.close()
    return path


@pytest.fixture
async def db(path):
    db = await Database.open(path)
    yield db
    await db.close()


async def test_a_new_database_is_in_wal_mode_at_the_latest_format(path):
    assert query(path, "PRAGMA journal_mode") == [("wal",)]
    assert query(path, "PRAGMA user_version") == [(schema.LATEST,)]
    assert [file.name for file in path.parent.iterdir()] == ["klondike.db"]


async def test_a_database_from_a_newer_release_is_refused_untouched(path):
    query(path, f"PRAGMA user_version = {schema.LATEST + 1}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="from a newer release"):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_another_programs_file_is_refused_untouched(tmp_path):
    theirs, letter = tmp_path / "theirs.db", tmp_path / "letter.txt"
    query(theirs, "CREATE TABLE notes (text)")
    letter.write_text("Dear reader, " * 100)
    for file, cause in ((theirs, "another program"), (letter, "not a database")):
        before = file.read_bytes()
        with pytest.raises(StoreError, match=cause):
            await Database.open(file)
        assert file.read_bytes() == before


async def test_a_migration_is_preceded_by_a_backup(path, monkeypatch):
    later = "ALTER TABLE players ADD COLUMN colour TEXT DEFAULT 'red';"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, schema.sql_migration(later)])
    await (await Database.open(path)).close()
    backup = path.with_name(f"klondike.db.v{schema.LATEST}.bak")
    assert query(backup, "PRAGMA user_version") == [(schema.LATEST,)]
    assert query(backup, "SELECT id FROM players") == [(1,)]
    assert query(path, "PRAGMA user_version") == [(schema.LATEST + 1,)]
    assert query(path, "SELECT id, colour FROM players") == [(1, "red")]


async def test_a_failed_migration_changes_nothing(path, monkeypatch):
    broken = "DELETE FROM players; SELECT * FROM nowhere;"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, schema.sql_migration(broken)])
    with pytest.raises(StoreError, match="nowhere"):
        await Database.open(path)
    assert query(path, "PRAGMA user_version") == [(schema.LATEST,)]
    assert query(path, "SELECT id FROM players") == [(1,)]


async def test_many_writers_at_once_never_lock_each_other_out(db, path):
    async def in_a_transaction(number):
        async with db.transaction() as tx:
            await tx.run(ADD, (number,))

    await asyncio.gather(
        *(in_a_transaction(n) if n % 5 == 0 else db.write(ADD, (n,)) for n in range(2, 202))
    )
    assert query(path, "SELECT count(*) FROM players") == [(201,)]


@pytest.mark.parametrize(
    "bad",
    [
        (ADD, (1,)),  # it is taken
        (ADD.replace("INSERT", "INSERT OR ROLLBACK"), (1,)),  # it ends the transaction
        (ADD, (2**64,)),  # it never reaches SQLite
    ],
)
async def test_a_write_that_fails_takes_no_other_with_it(db, path, bad):
    step = "UPDATE players SET name = name || '!' WHERE id = 1", ()
    writes = [(ADD, (2,)), step, bad, (ADD, (3,))]
    outcomes = await asyncio.gather(*(db.write(*one) for one in writes), return_exceptions=True)
    assert isinstance(outcomes.pop(2), StoreError) and outcomes == [1, 1, 1]
    stored = query(path, "SELECT id, name FROM players")
    assert stored == [(1, "someone!"), (2, "someone"), (3, "someone")]
    await db.ping()


async def test_writes_that_meet_a_lock_wait_for_it_once_between_them(db, path):
    statements = []
    async with db.transaction() as tx:
        await tx.run("PRAGMA busy_timeout = 0")
        await tx.connection.set_trace_callback(statements.append)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        outcomes = await asyncio.gather(
            *(db.write(ADD, (n,)) for n in (2, 3)), return_exceptions=True
        )
    assert [str(outcome) for outcome in outcomes] == ["database is locked"] * 2
    assert statements == ["COMMIT", "BEGIN IMMEDIATE"]


async def test_a_full_database_is_unwell_until_there_is_room(db, path):
    async def leave_room(pages):
        async with db.transaction() as tx:
            await tx.run(f"PRAGMA max_page_count = {await tx.value('PRAGMA page_count') + pages}")

    before = query(path, "SELECT * FROM sqlite_master")
    await leave_room(1)
    with pytest.raises(StoreError, match="full"):
        await db.write("UPDATE players SET name = hex(zeroblob(100000))")
    assert await db.write("DELETE FROM players WHERE id = 99") == 0  # this proves nothing
    with pytest.raises(StoreError, match="full"):
        await db.ping()
    await leave_room(1000)
    await db.ping()
    assert query(path, "SELECT * FROM sqlite_master") == before
    stored = path.with_name("klondike.db-wal").read_bytes()
    await db.ping()
    assert path.with_name("klondike.db-wal").read_bytes() == stored


@pytest.mark.parametrize("brief", [False, True])
async def test_a_transaction_that_fails_leaves_nothing(db, path, brief):
    with pytest.raises(StoreError):
        async with db.transaction(brief) as tx:
            await tx.run(ADD, (2,))
            await tx.run(ADD, (1,))
    await db.write(ADD, (3,))
    assert query(path, "SELECT id FROM players") == [(1,), (3,)]


@pytest.mark.parametrize("opening", ["", "WITH unused AS (SELECT 1) "])
async def test_each_write_learns_how_many_rows_it_changed(db, opening):
    await asyncio.gather(*(db.write(ADD, (n,)) for n in (2, 3)))
    async with db.transaction() as tx:
        await tx.run(
            """CREATE TEMP TRIGGER echo AFTER UPDATE ON players
            BEGIN INSERT OR REPLACE INTO servers (id) VALUES (NEW.id); END"""
        )
    rename = f"{opening}UPDATE players SET name = 'other' WHERE id <= ?"
    assert [await db.write(rename, (n,)) for n in (0, 2)] == [0, 2]
    # Three rows for three writes, but not one each.
    together = [*(db.write(rename, (n,)) for n in (0, 2, 1)), db.write(ADD, (4,))]
    assert await asyncio.gather(*together) == [0, 2, 1, 1]
    async with db.transaction() as tx:
        assert [await tx.change(rename, (n,)) for n in (4, 0)] == [4, 0]


async def test_of_two_writes_from_one_version_only_the_first_counts(db):
    step = "UPDATE players SET draw = 3, name = ? WHERE id = 1 AND draw = 1"
    assert await asyncio.gather(db.write(step, ("first",)), db.write(step, ("second",))) == [1, 0]


async def test_a_read_sees_the_last_commit_while_another_read_is_under_way(db, path):
    reached = threading.Event()
    await db.reports.connection.create_function("reached", 0, reached.set)
    other = asyncio.create_task(db.reports.records("SELECT id, reached() AS it FROM players"))
    await asyncio.sleep(0)
    reached.wait()  # with the loop held, so that the other read gets no second turn
    query(path, "INSERT INTO players (id, name) VALUES (2, 'new')")
    assert await db.reports.column("SELECT id FROM players ORDER BY id") == [1, 2]
    assert await other == [{"id": 1, "it": None}]
