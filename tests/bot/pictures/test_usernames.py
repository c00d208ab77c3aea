"""A name that no font covers is drawn as the username, on every picture that has names."""

import shutil
from dataclasses import replace

import pytest

from bot.play.accounts.players import Caller, Players
from bot.play.changes import Changes
from bot.store.database import Database
from bot.workers.pool import Workers
from render import poster
from render.podium import draw_podium
from tests.bot.ranked import posts_in, won
from tests.bot.steps import start_race
from tests.world import DATA

TAMIL = "ரவி"


@pytest.fixture
def drawn(monkeypatch):
    lines, write = [], poster.write
    monkeypatch.setattr(poster, "write", lambda *a, **k: lines.append(a[2]) or write(*a, **k))
    run = Workers.run

    async def podiums_here(workers, job, *args, **options):
        is_podium = getattr(job, "func", None) is draw_podium
        return job() if is_podium else await run(workers, job, *args, **options)

    monkeypatch.setattr(Workers, "run", podiums_here)
    return lines


@pytest.fixture
def ravi(world):
    return world.person("ravi_k", nick=TAMIL)


async def test_in_stats_whoever_asks(ravi, bob, drawn):
    await ravi.slash("stats")
    await won(ravi)
    assert TAMIL in (await bob.slash("stats", player=ravi.actor)).content
    assert drawn == ["ravi_k", "ravi_k"]


async def test_on_the_daily_podium_beside_a_name_that_is_covered(world, ravi, drawn):
    world.clock.set("2026-12-22 08:00")
    await world.services.servers.set_channel(world.guild.id, world.channel.id, 9)
    await won(ravi)
    await won(world.person("yamada", nick="山田太郎"))
    await world.restart()
    await world.tick(25 * 3600)
    [post] = posts_in(world.channel)
    assert {"ravi_k", "山田太郎"} <= set(drawn) and TAMIL in post.attachments[0].description


async def test_on_the_podium_of_a_race(world, ravi, bob, drawn):
    race = await start_race(ravi, bob)
    await ravi.win(await ravi.tap(race, "My board"))
    await world.tick(30 * 60)
    assert "ravi_k" in drawn


async def test_a_player_from_format_1_gains_one_and_keeps_it_up_to_date(tmp_path):
    db = await Database.open(shutil.copy(DATA / "format-1.db", tmp_path / "klondike.db"))
    alice = Caller(1456074443980800008, "alice", "alice")
    try:
        assert (await Players(db, Changes()).find(alice.id)).username == ""
        for given, kept in (("al", "al"), ("", "al"), ("ally", "ally")):
            await Players(db, Changes()).enter(replace(alice, username=given))
            assert (await Players(db, Changes()).find(alice.id)).username == kept
    finally:
        await db.close()
