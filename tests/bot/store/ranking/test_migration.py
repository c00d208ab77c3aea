"""The corrections that format 3 makes to what format 1 stored."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest

from bot.facts.clock import start_of
from bot.facts.ranking import Leaderboard, Period, Query
from bot.play.ranking.leaderboards import Ranking
from bot.store.database import Database
from bot.store.ranking import standings
from bot.store.servers import settings as servers
from tests.world import DATA, STUCK

TUESDAY = date(2026, 12, 22)
SERVER, LOUNGE = 1456074443980800004, 1456074443980800015
ALICE, BOB, CARA, DAN, EVE = (1456074443980800008 + n for n in range(5))
FREE, HARD, VEGAS, DAILY = 6, 15, 11, 1  # games in the file, to copy


class OldFile:
    def __init__(self, path):
        self.path = shutil.copy(DATA / "format-1.db", path)
        self.sql = sqlite3.connect(path, isolation_level=None)
        self.sql.execute("PRAGMA synchronous = OFF")
        self.db = None

    def add(self, model, **changes):
        """A copy of a game and its result, as format 1 would have stored them."""
        (game_id,) = self.sql.execute("SELECT max(id) + 1 FROM games").fetchone()
        tables = {"games": "id", "results": "game_id"}
        for table, key in tables.items() if changes.get("outcome", True) else [("games", "id")]:
            cursor = self.sql.execute(f"SELECT * FROM {table} WHERE {key} = ?", (model,))
            row = dict(zip([c[0] for c in cursor.description], cursor.fetchone(), strict=True))
            row |= {name: changes[name] for name in row.keys() & changes} | {key: game_id}
            marks = ", ".join("?" * len(row))
            self.sql.execute(f"INSERT INTO {table} VALUES ({marks})", [*row.values()])
        return game_id

    async def upgrade(self):
        self.db = await Database.open(self.path)
        return Ranking(self.db, lambda: start_of(TUESDAY))

    def rows(self, statement):
        return self.sql.execute(statement).fetchall()


@pytest.fixture
async def old(tmp_path):
    old = OldFile(tmp_path / "klondike.db")
    with closing(old.sql):
        yield old
    if old.db:
        await old.db.close()


async def lines(ranking, server, board):
    page = await ranking.page(server, Query(board, Period.ALL, 1, TUESDAY))
    return [(name, line.points) for _, name, line in page.entries]


async def test_no_game_or_result_is_lost(old):
    kept = ("SELECT id, deck, log, outcome FROM games", "SELECT game_id, won, score FROM results")
    before = [old.rows(statement) for statement in kept]
    await old.upgrade()
    assert [old.rows(statement) for statement in kept] == before
    assert old.rows("PRAGMA foreign_key_check") == []


async def test_a_deal_counts_once(old):
    for _ in range(2):
        old.add(VEGAS, assisted=1)  # played on
    old.add(VEGAS, deck=STUCK, assisted=1, won=0, score=-52)  # fresh, with a hint
    old.add(VEGAS, deck="another", difficulty=None)
    still_open = old.add(VEGAS, assisted=1, outcome=None)
    ranking = await old.upgrade()
    alice, bob, cara = [await ranking.stats(player) for player in (ALICE, BOB, CARA)]
    assert (alice.bankroll, alice.played, alice.chosen) == (208 - 52, 9, (1, 1))
    assert (bob.played, bob.chosen) == (4, (2, 0))  # he challenged a deal that he had played
    assert (cara.played, cara.chosen) == (5, (0, 0))  # she played on once
    assert old.rows("SELECT id FROM games WHERE replays_id NOT NULL") == [(still_open,)]


async def test_streaks_join_across_one_missed_day_and_none_shrinks(old):
    for day in ("2026-12-15", "2026-12-18", "2026-12-19"):
        old.add(DAILY, day=day)
    stored = old.rows("SELECT player_id, points, games FROM standings WHERE board = 'streaks'")
    ranking = await old.upgrade()
    for player, run, longest in stored:
        stats = await ranking.stats(player)
        assert stats.streak >= run and stats.best_streak >= longest
    assert await lines(ranking, SERVER, Leaderboard.STREAKS) == [
        ("alice", 4),
        ("bob", 1),
        ("eve", 1),
    ]
    assert await ranking.server_streak(LOUNGE, TUESDAY) == 4


async def test_race_wins_stay_where_they_were_won_and_hard_games_get_their_board(old):
    old.add(HARD, player_id=ALICE, assisted=0)
    ranking = await old.upgrade()
    assert await lines(ranking, SERVER, Leaderboard.RACES) == [("alice", 1)]
    assert await lines(ranking, LOUNGE, Leaderboard.RACES) == []
    assert await lines(ranking, SERVER, Leaderboard.HARD) == [("alice", 55)]  # cara is barred
    assert [await servers.chosen_hour(old.db.read, one) for one in (SERVER, LOUNGE)] == [9, None]


async def test_the_new_lines_are_what_the_bot_itself_works_out(old):
    random = Random(3)
    old.sql.execute("INSERT INTO members VALUES (?, ?, 'bob')", (LOUNGE, BOB))
    for player in (ALICE, BOB, CARA):
        for back in range(2, 70):
            facts = {"player_id": player, "day": str(TUESDAY - timedelta(back))}
            facts |= {"score": random.randrange(700), "assisted": random.random() < 0.3}
            added = [old.add(HARD, **facts | {"draw": random.choice([1, 1, 3])}) for _ in range(3)]
            old.sql.execute("UPDATE games SET day = NULL WHERE id >= ?", added[:1])
            added.append(old.add(DAILY, **facts, won=random.random() < 0.6))
            if player != ALICE and random.random() < 0.3:
                removal = (SERVER, random.choice(added), player)
                old.sql.execute("INSERT INTO removals VALUES (?, ?, ?)", removal)
    await old.upgrade()
    # Totals of other kinds are copied, and the old file has them only for its own games.
    new = "WHERE board IN ('hard', 'streaks', 'races') OR board = 'day' AND period > '2026-12-20'"
    stored = [f"SELECT * FROM {table} {new}" for table in ("standings", "places")]
    migrated = [set(old.rows(statement)) for statement in stored]
    async with old.db.transaction() as tx:
        await tx.run("DELETE FROM standings")
        await tx.run("DELETE FROM places")
        for player, game in await tx.all("SELECT player_id, game_id FROM results"):
            await standings.count_in(tx, player, game)
    assert all(len(rows) > 70 for rows in migrated)
    assert [set(old.rows(statement)) for statement in stored] == migrated
