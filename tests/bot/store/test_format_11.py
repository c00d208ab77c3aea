"""A database that format 11 wrote must open whole in every release. Never rewrite the file.

It was left by the monkey and a few scripted steps, and has every kind of game.
"""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from bot.facts.games import Kind
from bot.play.services import Services
from bot.store import schema
from bot.store.database import Database
from tests.bot.store.released import rows_in
from tests.monkey import audit
from tests.world import DATA, Clock

FILE = DATA / "format-11.db"
stored = partial(rows_in, FILE)


@pytest.fixture
def copy(tmp_path):
    return shutil.copy(FILE, tmp_path / "klondike.db")


@pytest.fixture
def signed_in(copy):
    """Gives the stored link a known secret, and signs a browser in as format 11 did."""
    ((coop_id, server_id, channel_id, player_id),) = stored(
        "SELECT game_id, server_id, channel_id, starter_id FROM coops WHERE NOT turns"
    )
    link, token = (hashlib.sha256(secret).digest() for secret in (b"link", b"token"))
    with closing(sqlite3.connect(copy, isolation_level=None)) as db:
        db.execute("UPDATE sign_ins SET hash = ?", (link,))
        db.execute(
            "INSERT INTO sign_ins VALUES (?, ?, 'browser', ?, ?, 2e9)",
            (token, player_id, server_id, coop_id),
        )
    return player_id, server_id, channel_id


@pytest.fixture
async def opened(copy, shared_workers):
    clock = Clock()
    clock.now = 1802055213  # when it was written
    db = await Database.open(copy)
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


async def test_a_browser_stays_signed_in_and_learns_its_channel(signed_in, opened):
    assert await opened.db.read.value("PRAGMA user_version") == schema.LATEST
    visitor = await opened.services.sign_ins.visitor("token")
    assert (visitor.who.id, visitor.who.server_id, visitor.who.channel_id) == signed_in
    assert visitor.coop_id is None, "the table still opens on the player's own game"


async def test_an_unused_link_still_works_once(signed_in, opened):
    sign_ins = opened.services.sign_ins
    who = (await sign_ins.visitor(await sign_ins.spend("link"))).who
    assert [(who.id, who.server_id)] == stored("SELECT player_id, server_id FROM sign_ins")
    assert await sign_ins.spend("link") is None


async def test_waiting_games_keep_their_order(opened):
    waiting = stored(
        "SELECT player_id, id FROM games WHERE outcome IS NULL AND waiting ORDER BY waiting DESC"
    )
    assert waiting
    for player_id, _ in waiting:
        found = await opened.services.boards.waiting(player_id)
        assert [game.id for game in found] == [n for whose, n in waiting if whose == player_id]
