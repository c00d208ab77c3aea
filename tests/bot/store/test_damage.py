import asyncio

import pytest

from bot.facts.errors import Damaged, StoreError
from bot.store.database import Database
from bot.store.errors import reading_row
from engine import read_deck
from tests.bot.cli.databases import without_games

READ, CHANGE = "SELECT log FROM games", "UPDATE games SET log = '' WHERE id = 1"


@pytest.fixture
async def db(tmp_path):
    without_games(tmp_path / "klondike.db")
    db = await Database.open(tmp_path / "klondike.db")
    yield db
    await db.close()


async def in_a_transaction(db):
    async with db.transaction() as tx:
        await tx.change(CHANGE)


@pytest.mark.parametrize(
    "meet",
    [
        lambda db: db.read.all(READ),
        lambda db: db.reports.records(READ),
        lambda db: db.write(CHANGE),
        lambda db: asyncio.gather(db.write(CHANGE), db.write(CHANGE)),
        in_a_transaction,
    ],
)
async def test_corruption_is_logged_once_and_fails_every_later_ping(db, meet, caplog):
    await db.ping()
    for _ in range(2):
        with pytest.raises(Damaged):
            await meet(db)
    (line,) = caplog.messages
    assert "damaged" in line and "klondike restore" in line
    with pytest.raises(Damaged):
        await db.ping()


async def test_another_failure_is_no_damage(db):
    with pytest.raises(StoreError) as raised:
        await db.write("INSERT INTO players (id, name) VALUES (1, 'taken')")
    assert not isinstance(raised.value, Damaged)
    await db.ping()


def test_a_damaged_row_is_named_and_not_quoted():
    with pytest.raises(Damaged) as raised, reading_row("dailies", "2026-12-21"):
        read_deck("AS AS")
    assert str(raised.value) == "the row 2026-12-21 of dailies is damaged (BadDeal)"
