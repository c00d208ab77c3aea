"""Two players named Sam are told apart in the same way wherever they are listed."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from importlib import import_module, resources

import pytest

from bot.facts.names import name_key, split_tag, tagged
from bot.pictures.podium import Placing, podium_picture
from bot.play.accounts.players import Caller
from bot.play.games.verbs import Tap, Verb
from bot.words.boards import comparison
from bot.words.markup import PLAIN
from bot.words.saying import shortened, speaking
from engine.rules import Difficulty, Rules
from render import poster
from tests.bot.ranked import admin_of, posts_in, won
from tests.bot.steps import erase, start_race
from tests.bot.web.site import CHANNEL, SERVER, Site
from tests.world import text

ONE, TWO = "Sam (@sam_k)", "sam (@sam.r)"


def read(message):
    """A message as Discord shows it, without the characters that escape a name."""
    return text(message).replace("\\", "").replace("\u200b", "")


def names_both(message):
    return ONE in read(message) and TWO in read(message)


@pytest.fixture
def sams(world):
    return world.person("sam_k", nick="Sam"), world.person("sam.r", nick="sam\u200b")


@pytest.fixture
def drawn(monkeypatch):
    lines, write = [], poster.write
    monkeypatch.setattr(poster, "write", lambda *a, **k: lines.append(a[2]) or write(*a, **k))
    return lines


@pytest.mark.parametrize(
    "name", ["SAM", " Sam", "S\u200dam", "Sam\u3164", "Sam\ufe0f", "\uff33am", "Sam (@sam_k)"]
)
def test_names_that_read_the_same(name):
    assert name_key(name) == name_key("Sam")


def test_names_that_do_not():
    names = ["Sam", "Säm", "Sam.", "Sam (UK)", "Sam 🎉", "राम", "रम"]
    assert len({*map(name_key, names)}) == len(names)


@pytest.mark.parametrize("username", ["sam", "_" * 20, "s" * 32, ""])
@pytest.mark.parametrize("name", ["Sam", "*" * 32, "🎉" * 32])
def test_a_tag_fits_wherever_a_name_does_and_is_never_cut(name, username):
    shown = tagged(name, 1234567, username)
    tag = split_tag(shown)[1]
    assert len(shown) <= 32 and tag == (f"(@{username})" if 0 < len(username) < 32 else "(#34567)")
    assert shortened(shown, 48).replace("\\", "").replace("\u200b", "").endswith(tag)


async def test_on_a_leaderboard_in_a_share_and_in_the_daily_post(world, sams, bob):
    world.clock.set("2026-12-22 08:00")
    await world.services.servers.set_channel(world.guild.id, world.channel.id, 9)
    results = [await won(seat) for seat in (*sams, bob)]
    board = await sams[0].slash("leaderboard")
    assert names_both(board) and f"{ONE}: 1st" in read(board) and "**bob**" in read(board)
    assert ONE in read(await sams[0].tap(results[0], "Share"))
    assert TWO in read(await bob.slash("stats", player=sams[1].actor))
    await world.restart()
    await world.tick(25 * 3600)
    [post] = posts_in(world.channel)
    assert ONE in post.attachments[0].description and TWO in post.attachments[0].description
    await erase(sams[1])
    assert "**Sam**" in read(await bob.slash("leaderboard", board="yesterday"))


async def test_in_a_race(sams):
    assert names_both(await start_race(*sams))


async def test_in_a_coop_game(sams):
    await sams[1].slash("play")
    board = await sams[0].slash("coop")
    assert ONE in read(board)
    board = await sams[0].tap(board, "Draw")
    assert ONE in read(board)
    board = await sams[0].tap(board, "Undo")
    assert ONE in read(board)
    assert names_both(await sams[1].tap(await sams[0].tap(board, "A♣ → home"), "Finish"))


async def test_in_an_event_and_the_hall_of_fame(world, sams):
    await admin_of(world).slash("solitaire-admin event create", name="Cup", deals=1, days=1)
    for seat in sams:
        await seat.win(await seat.tap(await seat.slash("event"), "Play"))
    assert names_both(await sams[0].slash("event"))
    await world.tick(2 * 86400)
    assert names_both(await sams[0].send_id(await sams[0].slash("help"), "k1:hall:0"))


async def test_in_a_comparison(world):
    one, two = (Caller(n, "Sam", "Sam", username=name) for n, name in enumerate(["a", "b"], 1))
    starts, taps = world.services.starts, world.services.taps
    first = (await starts.new(one, Rules())).game
    await taps.tap(replace(one, confirmed=True), Tap(first.id, first.version, Verb.RESIGN))
    rival = (await starts.challenge(two, first.id)).answer.news[0]
    assert (rival.name, rival.challenger) == ("Sam (@a)", "Sam (@b)")
    ended = await taps.tap(replace(two, confirmed=True), Tap(first.id + 1, 0, Verb.RESIGN))
    with speaking(markup=PLAIN):
        _, ours, theirs = comparison(ended, ended.ending)
    assert ours.startswith("Sam (@b) ·") and theirs.startswith("Sam (@a) (the original)")


async def test_in_the_admins_lists(world, sams):
    admin = admin_of(world)
    for seat in sams:
        await won(seat)
        world.sql(
            "INSERT INTO removals SELECT ?, game_id, player_id FROM results WHERE player_id = ?",
            world.guild.id,
            seat.id,
        )
        await admin.slash("solitaire-admin bar", player=seat.actor)
    status = await admin.slash("solitaire-admin status")
    assert f"Barred: {ONE}, {TWO}." in read(status)
    assert f"{ONE} (1)" in read(status) and f"{TWO} (1)" in read(status)
    log = await admin.send_id(status, "k1:log:")
    assert f"Barred {ONE}" in read(log) and f"Barred {TWO}" in read(log)


@pytest.mark.asyncio(loop_scope="module")
async def test_in_the_tables_banner(tmp_path, shared_workers):
    one, two = (Caller(n, "Sam", "Sam", SERVER, CHANNEL, username=f"s{n}") for n in (1, 2))
    async with Site(tmp_path / "klondike.db", shared_workers) as site:
        races = site.services.races
        race_id = (await races.open(one, 1, Difficulty.WINNABLE, 15))[0].race.id
        await races.join(two, race_id)
        await races.start(one, race_id)
        await races.board(one, race_id)
        heard = "".join((await site.sit(one)).heard)
        assert "Sam (@s1)" in heard and "Sam (@s2)" in heard


@pytest.mark.parametrize(
    "names", [(ONE, "Sam (@sam.r)"), ("Sam 🎉", "Sam"), ("W" * 31 + "a", "W" * 31 + "b")]
)
async def test_on_a_podium_even_if_only_the_drawing_makes_them_alike(drawn, names):
    usernames = ["sam_k", "sam.r", "bob"]
    placings = [Placing(1, *one) for one in zip([*names, "Bob"], "xyz", usernames, strict=True)]
    await podium_picture("Daily", "", placings)
    assert [line for line in drawn if "@" in line] == ["(@sam_k)", "(@sam.r)"]


def test_stored_names_gain_their_keys():
    files = resources.files("bot.store.migrations").iterdir()
    (name,) = (file.name[:-3] for file in files if file.name.endswith("_name_keys.py"))
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE members AS SELECT 1 AS server_id, 'SAM\u200b' AS name")
        list(import_module(f"bot.store.migrations.{name}").migrate(db))
        assert db.execute("SELECT name_key FROM members").fetchall() == [("sam",)]
