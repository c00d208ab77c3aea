"""Par, and what a daily's result says."""

import asyncio
from datetime import date
from functools import partial

from bot.workers.pool import WorkersBusy
from engine import Position, Rules, read_deck
from engine.coach.playing import par_deal, play_out
from tests.bot.ranked import won, won_slowly
from tests.world import EASY, PAR, STUCK


async def test_dailies_are_prepared_a_day_ahead_and_never_change(world, alice):
    await alice.slash("daily")
    world.dealer.deck, world.dealer.par = STUCK, 600
    await world.tick()
    world.dealer.par = 500
    await world.tick(86400)
    assert world.sql("SELECT day, draw, difficulty, par FROM dailies ORDER BY day, draw") == [
        *[("2026-12-21", 1, "easy", PAR), ("2026-12-21", 3, "easy", 600)],
        *[("2026-12-22", draw, "easy", 600) for draw in (1, 3)],
        *[("2026-12-23", draw, "medium", 500) for draw in (1, 3)],
    ]
    assert world.sql("SELECT deck FROM dailies WHERE par = 650") == [(EASY,)]


async def test_stopping_does_not_wait_for_tomorrows_deals(world, monkeypatch):
    searching, stopped = asyncio.Event(), asyncio.Event()

    async def search(*_, **__):
        searching.set()
        try:
            await asyncio.Future()
        finally:
            stopped.set()

    monkeypatch.setattr(world.dealer, "par_deal", search)
    await world.bot.timer.tick()
    await searching.wait()
    finishing = asyncio.create_task(world.bot.timer.finish(600))
    for _ in range(20):
        await asyncio.sleep(0)
    assert stopped.is_set()
    await finishing


async def test_a_real_daily_is_one_that_the_coach_wins_at_its_par(world, monkeypatch):
    monkeypatch.setattr("bot.play.games.dealer.par_deal", partial(par_deal, seed=1))
    # A worker that stopped waiting for the compiled coach would find par with the plain one.
    for limit in ("load_seconds", "wall_seconds"):
        monkeypatch.setattr(world.workers, limit, 600)
    world.dealer.deck, world.dealer.par = None, 0
    await world.workers.close()  # an earlier test's may be loading still
    await world.workers.warm()
    daily = await world.services.daily_deals.get(date(2026, 12, 14), 1)
    world.dealer.par = None
    ((deck, par),) = world.sql("SELECT deck, par FROM dailies WHERE day = '2026-12-14'")
    played = await world.workers.run(play_out, Position.deal(read_deck(deck), Rules()))
    assert (played.won, played.score) == (True, par) == (True, daily.par)


async def test_a_new_install_has_a_par_before_the_coach_is_compiled(world, alice, monkeypatch):
    async def here(function, *args, **_):
        return function(*args)

    monkeypatch.setenv("KLONDIKE_FAST", "0")
    monkeypatch.setattr(world.workers, "run", here)
    world.dealer.deck = None
    await alice.slash("daily")
    ((par, for_score),) = world.sql("SELECT par, par_for_score FROM dailies")
    assert par > 300 and for_score


async def test_a_daily_is_never_stored_without_a_par(world, alice, monkeypatch):
    async def busy(*_, **__):
        raise WorkersBusy

    with monkeypatch.context() as patch:
        patch.setattr(world.dealer, "par_deal", busy)
        await alice.slash("daily")
    assert world.sql("SELECT par FROM dailies") == []
    await alice.slash("daily")
    assert world.sql("SELECT par FROM dailies") == [(PAR,)]


async def test_a_result_shows_par_the_place_so_far_and_a_personal_best(world, alice, bob):
    world.dealer.par = 600
    first = (await won(bob)).content.splitlines()
    assert "⛳ 25 better than par (the coach scored 600) · 1st of 1 in this server so far" in first
    slow = (await won_slowly(alice)).content
    assert "75 short of par (the coach scored 600) · 2nd of 2 in this server so far" in slow
    assert "best" not in slow
    world.clock.now += 86400
    assert "Your best daily score yet, up from 525!" in (await won(alice)).content
    in_dm = (await won_slowly(world.seat(bob.user))).content
    assert "Your best before: 625" in in_dm and "so far" not in in_dm


async def test_share_leads_with_stars_and_says_what_its_bar_shows(world, alice):
    world.dealer.par = 525
    shared = await alice.tap(await won_slowly(alice), "Share")
    assert shared.content.splitlines() == [
        "⭐⭐⭐ **Won, and reached par without help!**",
        "**alice** · Daily, Mon 21 Dec 2026 · Draw 1",
        "🟩" * 10 + " 100% of par (525)",
        "525 points · 101 moves · 0:00",
        "🔥 1 day in a row",
    ]
