"""Par, and what a daily's result says."""

from datetime import date

from engine import Position, Rules, read_deck
from engine.coach.playing import play_out
from tests.bot.ranked import won, won_slowly
from tests.world import EASY, STUCK


async def test_dailies_are_prepared_a_day_ahead_and_never_change(world, alice):
    await alice.slash("daily")
    world.dealer.deck, world.dealer.par = STUCK, 600
    await world.tick()
    world.dealer.par = 500
    await world.tick(86400)
    assert world.sql("SELECT day, draw, difficulty, par FROM dailies ORDER BY day, draw") == [
        *[("2026-12-21", 1, "easy", None), ("2026-12-21", 3, "easy", 600)],
        *[("2026-12-22", draw, "easy", 600) for draw in (1, 3)],
        *[("2026-12-23", draw, "medium", 500) for draw in (1, 3)],
    ]
    assert world.sql("SELECT deck FROM dailies WHERE par IS NULL") == [(EASY,)]


async def test_a_real_daily_is_one_that_the_coach_wins_at_its_par(world, monkeypatch):
    monkeypatch.setattr("bot.play.dailies.deals._WAIT_SECONDS", 600)
    world.dealer.deck, world.dealer.par = None, 0
    await world.workers.warm()
    daily = await world.services.daily_deals.get(date(2026, 12, 14), 1)
    world.dealer.par = None
    ((deck, par),) = world.sql("SELECT deck, par FROM dailies WHERE day = '2026-12-14'")
    played = await world.workers.run(play_out, Position.deal(read_deck(deck), Rules()))
    assert (played.won, played.score) == (True, par) == (True, daily.par)


async def test_a_result_shows_par_the_place_so_far_and_a_personal_best(world, alice, bob):
    world.dealer.par = 600
    assert "⛳ 25 better than par (600) · 1st of 1 here so far\n" in (await won(bob)).content + "\n"
    slow = (await won_slowly(alice)).content
    assert "75 short of par (600) · 2nd of 2 here so far" in slow and "best" not in slow
    world.clock.now += 86400
    assert "A personal best, up from 525!" in (await won(alice)).content
    in_dm = (await won_slowly(world.seat(bob.user))).content
    assert "Your best before: 625" in in_dm and "so far" not in in_dm


async def test_share_shows_how_the_game_went_in_emoji(world, alice):
    world.dealer.par = 525
    shared = await alice.tap(await won_slowly(alice), "Share")
    assert shared.content.splitlines()[1:] == [
        "🔎 " + "🟦" * 7,
        "🏠 " + "🟩" * 13,
        "🔎🔎🔎💭💭🔁🏠🏠🏠🏠🏆",
        "Won · Score 525 · 101 moves · 0:00",
        "⛳ Level with par (525) · 🔥 1 day in a row",
    ]
