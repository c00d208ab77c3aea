"""What the released databases hold keeps its points, its places and its rules."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bot.play.accounts.players import Caller
from bot.play.games import history
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import Refusal
from bot.play.services import Services
from bot.store.database import Database
from bot.store.ranking import results, standings
from engine import read_moves
from tests.bot.store.released import rows_in
from tests.world import DATA, Clock, StackedDealer

WRITTEN_AT = {1: 1797940810, 11: 1802055213}
OWN_DEALS, CUPS_OPEN_GAME = 6, 64  # in format 11; format 1 had no events


class Released:
    def __init__(self, number, folder, workers):
        self.number, self.file, self.workers = number, DATA / f"format-{number}.db", workers
        self.path, self.clock = shutil.copy(self.file, folder / "klondike.db"), Clock()
        self.clock.now = WRITTEN_AT[number]
        self.db = None

    def stored(self, statement):
        return rows_in(self.file, statement)

    def change(self, statement):
        """Change the copy before it is upgraded."""
        with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
            db.execute(statement)

    async def open(self):
        if self.db:
            await self.db.close()
        self.db, self.dealer = await Database.open(self.path), StackedDealer(self.workers)
        self.services = Services(self.db, self.workers, self.clock, self.dealer)

    async def count_afresh(self):
        """Work out every line again, as a new result or an admin's decision would."""
        async with self.db.transaction() as tx:
            for player, game in await tx.all("SELECT player_id, game_id FROM results"):
                await standings.count_in(tx, player, game)
            for server, player in await tx.all("SELECT server_id, player_id FROM members"):
                await standings.relist(tx, server, player)

    async def tap(self, game_id, verb, detail=""):
        saved = await self.services.games.get(game_id)
        who = Caller(saved.player_id, "name", "name", confirmed=True)
        return await self.services.taps.tap(who, Tap(game_id, saved.version, verb, detail))

    async def play(self, game_id, *typed):
        async with self.services.games.hold(game_id) as saved:
            game = saved.game
            for text in typed:
                game = game.tap(read_moves(text, game.position), auto_play=True)
            await self.services.games.save(saved, history.moved_on(saved, game))


@pytest.fixture(params=[1, 11])
async def old(request, tmp_path, shared_workers):
    old = Released(request.param, tmp_path, shared_workers)
    yield old
    await old.db.close()


only_with_events = pytest.mark.parametrize("old", [11], indirect=True)


async def test_results_keep_their_points_and_places(old):
    def in_order(points, *ties):
        return f"""SELECT server_id, board, draw, period, player_id, {points}, rank() OVER (
            PARTITION BY server_id, board, draw, period ORDER BY tier, {", ".join([points, *ties])})
        FROM places WHERE board IN ('day', 'dailies', 'free') ORDER BY 1, 2, 3, 4, 5"""

    before = old.stored(in_order("minus_points" if old.number == 1 else "negated_points", "moves"))
    now = in_order("negated_points", "negated_home", "moves")
    await old.open()
    assert len(before) > 30 and old.stored("SELECT 1 FROM places WHERE assisted")
    assert await old.db.read.all(now) == before
    await old.count_afresh()
    assert await old.db.read.all(now) == before


async def test_no_streak_is_shorter(old):
    figures = "points, games" if old.number == 1 else "counted, best_streak"
    before = old.stored(
        f"SELECT player_id, last_day, {figures} FROM standings WHERE board = 'streaks'"
    )
    await old.open()
    await old.count_afresh()
    assert before
    for player, last_day, run, best in before:
        now = await results.streak(old.db.read, player, date.fromisoformat(last_day))
        assert now[0] >= run and now[1] >= best


@pytest.mark.parametrize("assisted", [False, True])
async def test_an_open_game_gains_a_count_unless_it_has_had_help(old, assisted):
    game_id = {1: 28, 11: 51}[old.number]  # ranked, at 385 points, and ready to finish
    old.change(f"UPDATE games SET assisted = {assisted:d} WHERE id = {game_id}")
    await old.open()
    await old.tap(game_id, Verb.HINT)
    await old.open()
    game = (await old.tap(game_id, Verb.FINISH)).game
    assert game.won and game.points == (game.score if assisted else 385)
    stored = await old.db.read.one("SELECT own_score FROM results WHERE game_id = ?", (game_id,))
    assert stored == (None if assisted else 385,)


@only_with_events
async def test_an_event_under_way_keeps_to_last_scores_and_its_rule_for_undo(old):
    entrants = old.stored("SELECT * FROM entrants")
    await old.open()
    assert await old.db.read.all("SELECT * FROM entrants") == entrants
    await old.play(CUPS_OPEN_GAME, "ac home", "draw")
    with pytest.raises(Refusal):
        await old.tap(CUPS_OPEN_GAME, Verb.UNDO)
    await old.play(CUPS_OPEN_GAME, *["draw"] * 24)
    await old.open()
    assert (await old.services.boards.show(CUPS_OPEN_GAME)).game.points == 285


@only_with_events
async def test_an_own_deal_event_under_way_keeps_to_shares_of_par(old):
    await old.open()
    event = await old.services.events.get(OWN_DEALS)
    who = Caller(7, "new", "new", event.server_id, event.channel_id)
    old.dealer.par = 500
    game_id = (await old.services.entries.play(who, OWN_DEALS)).game.id
    await old.play(game_id, "ac home")
    game = (await old.tap(game_id, Verb.FINISH)).game
    page = await old.services.event_standings.page(who, OWN_DEALS, 1)
    assert page.own.points == round(1000 * game.score / game.event.par) != game.score


@only_with_events
async def test_the_next_round_of_a_series_has_the_new_rules(old):
    await old.open()
    weekly = await old.services.events.get(4)
    old.clock.now = weekly.ends_at
    await old.services.events.close(weekly.id)
    (following,) = await old.services.events.current(weekly.server_id)
    assert not weekly.by_count and following.by_count
