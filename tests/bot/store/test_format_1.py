"""A database that format 1 wrote must open whole in every release. Never rewrite the file."""

import json
import shutil
from datetime import date
from functools import partial

import pytest

from bot.facts.ranking import Leaderboard, Period, Query
from bot.facts.together import Remark
from bot.play.accounts.players import Caller
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import NoGame
from bot.play.services import Services
from bot.store.database import Database
from engine import Rules, deck_text
from tests.bot.store.released import rows_in
from tests.world import DATA, EASY, Clock

FILE = DATA / "format-1.db"
MONDAY, TUESDAY = date(2026, 12, 21), date(2026, 12, 22)
SERVER, CHANNEL, LOUNGE = 1456074443980800004, 1456074443980800007, 1456074443980800015
ALICE, BOB, CARA, DAN, EVE = (
    Caller(1456074443980800008 + n, name, name, SERVER, CHANNEL)
    for n, name in enumerate(("alice", "bob", "cara", "dan", "eve"))
)
stored = partial(rows_in, FILE)


@pytest.fixture
async def services(tmp_path, shared_workers):
    clock = Clock()
    clock.set("2026-12-22 12:00:10")
    db = await Database.open(shutil.copy(FILE, tmp_path / "klondike.db"))
    yield Services(db, shared_workers, clock)
    await db.close()


def test_the_file_holds_every_kind_of_game_and_result():
    def kinds(column, table="games"):
        return {row[0] for row in stored(f"SELECT {column} FROM {table}")}

    assert stored("PRAGMA user_version") == [(1,)]
    assert all(kinds("1", table) for table in kinds("name", "sqlite_master WHERE type = 'table'"))
    assert kinds("outcome") == {None, "won", "resigned", "replaced", "expired", "damaged"}
    assert kinds("scoring", "results") == {"standard", "timed", "vegas", "relaxed"}
    assert kinds("difficulty") == {None, "winnable", "easy", "medium", "hard", "random"}
    assert kinds("passes") == {None, 1, 3}
    assert kinds("stage", "races") == {"lobby", "running", "ended", "closed"}
    assert kinds("board", "places") == {"day", "dailies", "free", "streaks", "races"}


async def test_every_game_replays_to_what_was_stored(services):
    rows = stored(
        """SELECT id, player_id, deck, draw, passes, scoring, difficulty, deal_number, ranked, day,
        race_id, rival_id, version, undos, assisted, seconds, score, moves, home, outcome
        FROM games WHERE outcome IS NOT 'damaged'"""
    )
    assert len(rows) == 28
    for row in rows:
        saved = await services.games.get(row[0])
        game, rules = saved.game, saved.game.rules
        assert row == (
            *(saved.id, saved.player_id, deck_text(game.deck), rules.draw, rules.passes),
            *(rules.scoring, saved.difficulty, saved.deal_number, saved.ranked),
            *(saved.day and str(saved.day), saved.race_id, saved.rival_id, saved.version),
            *(saved.undos, saved.assisted, saved.seconds, saved.score, game.moves),
            *(game.position.home, saved.outcome),
        )
    with pytest.raises(NoGame, match="DAMAGED"):
        await services.games.get(18)


@pytest.mark.parametrize(
    ("server", "board", "draw", "expected"),
    [
        (SERVER, Leaderboard.DAY, 1, [(1, "alice", 625), (1, "eve", 625), (3, "bob", 625)]),
        (SERVER, Leaderboard.DAILIES, 1, [(1, "alice", 1250), (2, "eve", 625), (3, "bob", 312.5)]),
        (SERVER, Leaderboard.FREE, 1, [(1, "alice", 1250), (2, "bob", 910)]),
        (SERVER, Leaderboard.STREAKS, 1, [(1, "alice", 2), (2, "bob", 1), (2, "eve", 1)]),
        (SERVER, Leaderboard.RACES, 1, [(1, "alice", 1)]),
        (LOUNGE, Leaderboard.DAY, 3, [(1, "alice", 625)]),
    ],
)
async def test_the_boards_stand(services, server, board, draw, expected):
    page = await services.ranking.page(server, Query(board, Period.WEEK, draw, MONDAY))
    assert [(at, name, line.points) for at, name, line in page.entries] == expected


async def test_settings_records_and_admins_decisions_stand(services):
    dan = await services.players.settings_of(DAN)
    assert (dan.theme, dan.text_only, dan.auto_play, dan.draw) == ("contrast", True, False, 3)
    record = await services.ranking.stats(ALICE.id)
    assert (record.streak, record.races) == (2, 1)
    assert (await services.ranking.progress(ALICE.id, MONDAY)).month.days == {MONDAY: 2, TUESDAY: 2}
    assert {(mode.draw, mode.scoring): (mode.won, mode.best_score) for mode in record.modes} == {
        (1, "standard"): (4, 625),  # and one repeat of a daily
        (3, "standard"): (1, 625),
        (1, "timed"): (1, 14625),
        (1, "vegas"): (1, 208),
        (1, "relaxed"): (1, 0),
    }
    server = await services.servers.get(SERVER)
    assert (server.channel_id, server.hour, await services.posts.due()) == (CHANNEL, 9, [])
    assert await services.moderation.is_barred(SERVER, CARA.id)
    assert [one.game_id for one in await services.moderation.results(SERVER, BOB.id, True)] == [23]


async def test_open_games_play_on(services):
    assert (await services.taps.tap(DAN, Tap(29, 4, Verb.REDO))).game.moves == 3
    for who, game_id in ((EVE, 28), (BOB, 26), (BOB, 27)):  # a daily, a race, a co-op turn
        assert (await services.taps.tap(who, Tap(game_id, 1, Verb.FINISH))).game.outcome == "won"
    begun = await services.races.board(CARA, 3)
    assert deck_text((await services.games.get(begun.game.id)).game.deck) == EASY


async def test_races_and_co_op_games_keep_their_players(services):
    fields = [await services.races.show(race_id) for race_id in (1, 2, 3, 4)]
    assert [field.race.stage for field in fields] == ["ended", "closed", "running", "lobby"]
    assert [racer.name for _, racer in fields[0].standings()] == ["alice", "bob", "cara"]
    coop = (await services.boards.show(21)).team.coop
    assert [share[:2] for share in coop.shares] == [(CARA.id, 48), (BOB.id, 28)]


async def test_a_dailys_deal_and_spent_attempt_outlive_an_erasure(services):
    data, _ = await services.privacy.export(ALICE.id, 10**6)
    assert len(json.loads(data)["results"]) == 9
    await services.privacy.erase(ALICE.id)
    again = await services.games.get((await services.dailies.open(ALICE, 1, TUESDAY)).game.id)
    assert (deck_text(again.game.deck), again.ranked) == (EASY, False)


async def test_each_game_gets_its_kind_and_no_english_is_left(services):
    kinds = {n: (await services.games.get(n)).kind for n in (25, 26, 27, 28, 29, 19, 9)}
    assert kinds == {
        25: "daily",
        28: "daily",
        26: "race",
        19: "race",
        27: "coop",
        29: "free",
        9: "free",
    }
    assert (await services.races.show(2)).race.notice is Remark.NOT_STARTED


async def test_an_open_game_of_each_kind_can_wait_and_come_back(services):
    for who, game_id in ((EVE, 28), (BOB, 26)):
        free = await services.starts.new(who, Rules(), deal="1")
        assert [game.id for game in free.waiting] == [game_id]
        assert (await services.in_play.resume(who, game_id)).game.id == game_id
    assert [game.id for game in (await services.dailies.open(DAN, 1, TUESDAY)).waiting] == [29]


@pytest.mark.parametrize(
    ("button", "outcome"),
    [
        ("k1:new:1::standard::7!29", "replaced"),
        ("k1:t:29:4:resign:!1", "resigned"),
        ("k1:daily:1:2026-12-22:0!29", None),  # it need no longer end for a daily
        ("k1:keep", None),
    ],
)
async def test_an_unanswered_questions_button_still_works(world, button, outcome):
    await world.env.settle()
    await world.db.close()
    shutil.copy(FILE, world.path)
    world.clock.set("2026-12-22 12:00:10")
    dan = world.person("dan")
    world.sql("UPDATE games SET player_id = ? WHERE id = 29", dan.id)
    world.sql("INSERT OR IGNORE INTO players (id, name) VALUES (?, 'dan')", dan.id)
    await world.env.restart_bot(await world.new_bot())
    await dan.send_id(await dan.slash("help"), button)
    assert world.outcomes[-1] == "ok"
    assert world.sql("SELECT outcome FROM games WHERE id = 29") == [(outcome,)]
