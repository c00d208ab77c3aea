"""A database that format 11 wrote must open whole in every release. Never rewrite the file.

It was left by the monkey and a few scripted steps, and has every kind of game.
"""

import shutil
from functools import partial
from types import SimpleNamespace

import pytest

from bot.play.services import Services
from bot.store.database import Database
from bot.store.games import Kind
from tests.bot.store.released import rows_in
from tests.monkey import audit
from tests.world import DATA, Clock

FILE = DATA / "format-11.db"
stored = partial(rows_in, FILE)


@pytest.fixture
async def opened(tmp_path, shared_workers):
    clock = Clock()
    clock.now = 1802055213  # when it was written
    db = await Database.open(shutil.copy(FILE, tmp_path / "klondike.db"))
    servers = [SimpleNamespace(id=row[0]) for row in stored("SELECT id FROM servers")]
    services = Services(db, shared_workers, clock)
    yield SimpleNamespace(
        db=db, clock=clock, services=services, discord=SimpleNamespace(servers=servers)
    )
    await db.close()


async def test_no_row_is_lost_and_the_boards_follow_from_the_games(opened):
    assert stored("PRAGMA user_version") == [(11,)]
    for (table,) in stored("SELECT name FROM sqlite_master WHERE type = 'table'"):
        count = f"SELECT count(*) FROM {table}"
        assert await opened.db.read.all(count) == stored(count), table
    assert await audit.database(opened) == []


async def test_every_game_shows_as_it_was_stored(opened):
    rows = stored("SELECT id, kind, version, score, moves, home, assisted, outcome FROM games")
    assert {row[1] for row in rows} >= {Kind.FREE, Kind.DAILY, Kind.RACE, Kind.COOP, Kind.EVENT}
    for row in rows:
        game = (await opened.services.boards.show(row[0])).game
        shown = (game.kind, game.version, game.score, game.moves, game.home, game.assisted)
        assert (game.id, *shown, game.outcome) == row


async def test_waiting_games_keep_their_order(opened):
    waiting = stored(
        "SELECT player_id, id FROM games WHERE outcome IS NULL AND waiting ORDER BY waiting DESC"
    )
    assert waiting
    for player_id, _ in waiting:
        found = await opened.services.boards.waiting(player_id)
        assert [game.id for game in found] == [n for whose, n in waiting if whose == player_id]
