"""What keeps a streak, and what is said to someone who has been away."""

from datetime import date

from tests.bot.ranked import board, resigned, won, won_assisted
from tests.world import labels

DAY = 86400


async def test_help_and_practice_keep_a_streak_but_a_past_daily_does_not(world, alice):
    await won_assisted(alice)
    world.clock.now += DAY
    practised = await alice.win(await alice.tap(await resigned(alice), "Practise"))
    assert "Streak: 2 days" in practised.content
    world.clock.now += 2 * DAY
    await won(alice, date="yesterday")
    assert await board(alice, board="streaks") == ["🥇 1st **alice** · 2 days · best 2"]
    assert await world.services.ranking.server_streak(world.guild.id, date(2026, 12, 22)) == 2
    month = (await world.services.ranking.progress(alice.id, world.services.today)).month
    assert {day.day: stars for day, stars in month.days.items()} == {21: 1, 22: 1, 23: 1}


async def test_an_ended_streak_is_said_once(world, alice):
    for _ in range(2):
        await won(alice)
        world.clock.now += DAY
    world.clock.now += DAY
    assert "has ended" not in (await alice.slash("daily")).content, "one missed day is forgiven"
    await alice.resign()
    world.clock.now += DAY
    assert "Your streak of 2 days has ended." in (await alice.slash("daily")).content
    await alice.resign()
    assert "has ended" not in (await alice.slash("daily", draw=3)).content
    world.clock.now += 2 * DAY
    assert "has ended" not in (await alice.slash("daily")).content


async def test_someone_back_after_a_week_is_offered_an_easy_deal(world, alice, bob):
    for seat in (alice, bob):
        assert "Welcome back" not in (await seat.slash("daily")).content
        await seat.resign()
    world.clock.now += 7 * DAY - 1
    assert "Easy deal" not in labels(await bob.slash("daily"))
    world.clock.now += 1
    greeted = await alice.slash("daily")
    assert "Welcome back! To warm up first, tap **Easy deal**." in greeted.content
    easy = await alice.tap(greeted, "Easy deal")
    assert world.dealer.asked[1] == "easy" and "Easy deals are for learning" in easy.content
    again = await alice.slash("daily")
    assert "only ranked attempt" in again.content and "Welcome back" not in again.content


async def test_the_easy_deal_replaces_only_an_untouched_game_without_asking(world, alice, bob):
    await won(alice, "new")
    await bob.tap(await bob.slash("new"), "Draw")
    world.clock.now += 7 * DAY
    assert "for learning" in (await alice.tap(await alice.slash("play"), "Easy deal")).content
    assert "Replace it?" in (await bob.tap(await bob.slash("play"), "Easy deal")).content


async def test_the_greeting_also_comes_with_a_practice_daily_that_was_left_open(world, alice):
    await alice.slash("daily", date="yesterday")
    world.clock.now += 7 * DAY
    assert "Easy deal" in labels(await alice.slash("play"))
