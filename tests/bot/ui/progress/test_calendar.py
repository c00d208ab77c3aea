from datetime import date

import pytest

from bot.facts.progress import Month
from tests.bot.ranked import add_result, join, resigned, won, won_assisted
from tests.world import EASY, buttons, labels


def stars(world):
    return {int(day[-2:]): n for day, n in world.sql("SELECT day, stars FROM daily_stars")}


async def progress(seat):
    return await seat.tap(await seat.slash("stats"), "Progress")


async def fill(world, seat, month, days):
    """Three stars on each of a month's first days."""
    async with world.db.transaction() as tx:
        await join(tx, world.guild.id, seat.id, "alice")
        for day in range(1, days + 1):
            await add_result(tx, seat.id, f"{month}-{day:02}", 700, par=600)


async def test_a_day_has_its_best_stars_in_either_draw_and_a_second_try_gets_one(world, alice):
    world.dealer.par = 600
    lost = await resigned(alice)
    assert stars(world) == {21: 0}
    await alice.win(await alice.tap(lost, "Practise"))
    await alice.win(await alice.send_id(lost, "k1:on:1:0"))
    assert stars(world) == {21: 1}
    await won(alice, draw=3)
    await alice.win(await alice.tap(await alice.slash("daily"), "Practise"))
    assert stars(world) == {21: 3}


async def test_one_tap_plays_a_missing_day_which_fills_the_calendar_and_never_ranks(world, alice):
    board = await alice.tap(await progress(alice), "Play Mon 21 Dec 2026")
    assert "(practice)" not in board.content
    world.dealer.deck = EASY[:-5] + "KS KH"
    page = await alice.tap(await alice.win(board), "Progress")
    assert "par (the coach's score)" in page.content
    result = await alice.win(await alice.tap(page, "Play Tue 1 Dec 2026"))
    assert "Bronze trophy (4 of 20 stars)" in result.content
    assert world.sql("SELECT day FROM results WHERE board IS NOT NULL") == [("2026-12-21",)]
    assert labels(await alice.tap(result, "Progress")) == ["Play Wed 2 Dec 2026"]


def test_lost_days_are_offered_after_unplayed_ones_and_days_to_come_never():
    def missing(*stars):
        days = {date(2027, 2, n): one for n, one in enumerate(stars, 1) if one is not None}
        found = Month(date(2027, 2, 1), days).missing_day(date(2027, 2, 3))
        return found and found.day

    assert [missing(0, None, 0), missing(0, 1, 2), missing(1, 1, 1)] == [2, 1, None]


async def test_an_open_game_on_the_same_cards_gives_a_past_daily_away(world, alice):
    await alice.tap(await alice.slash("new", deal=EASY), "A♣ → home")
    await won(alice, date="yesterday")
    assert stars(world) == {20: 1} and not world.sql("SELECT * FROM badges")


@pytest.mark.parametrize(("time", "counted"), [("00:59", {30: 2}), ("01:01", {})])
async def test_a_month_is_final_once_its_last_daily_closes(world, alice, time, counted):
    world.clock.set(f"2027-01-01 {time}")
    result = await won(alice, date="2026-12-30")
    assert stars(world) == counted and ("Bronze trophy" in result.content) == bool(counted)


@pytest.mark.parametrize(
    ("days", "earned", "goal"),
    [
        (6, "🥉 Bronze trophy · First trophy", "Silver trophy (20 of 40 stars)"),
        (13, "🥈 Silver trophy", "Gold trophy (41 of 70 stars)"),
        (23, "🥇 Gold trophy · First gold trophy", "Draw 3 win"),
    ],
)
async def test_the_game_that_wins_a_trophy_says_so(world, alice, days, earned, goal):
    world.clock.set("2026-12-28 12:00")
    await fill(world, alice, "2026-12", days)
    *_, new, following = (await won(alice)).content.splitlines()
    assert new.replace("Win with no recycle or help · ", "").startswith(f"🏅 **Earned:** {earned}")
    assert following == f"Next goal: {goal}"
    assert "🏅" not in (await won_assisted(alice, "new")).content


async def test_earlier_months_are_paged_to_and_cannot_be_filled(world, alice):
    await fill(world, alice, "2026-10", 14)
    page = await progress(alice)
    assert page.ephemeral and buttons(page)["Next"]["disabled"]
    page = await alice.tap(page, "Previous")
    assert "October 2026: 42 stars · 🥈 Silver trophy\nTrophies: 🥈 1\n" in page.content
    assert labels(page) == ["Previous", "Next"] and buttons(page)["Previous"]["disabled"]
    assert "December 2026: 0 stars" in (await alice.tap(page, "Next")).content
    assert "December 2026" in (await alice.send_id(page, "k1:progress::9000-01-01")).content


async def test_alt_text_and_text_only_give_every_day(world, alice):
    world.clock.set("2026-12-05 12:00")
    await fill(world, alice, "2026-12", 2)
    await resigned(alice)
    days = "Days with ⭐⭐⭐: 1, 2\nDays with ☆☆☆: 5\nDays not played: 3, 4"
    assert (await progress(alice)).attachments[0].description == f"December 2026: 6 stars\n{days}"
    await alice.slash("settings", text_only=True)
    page = await progress(alice)
    assert days in page.content and not page.attachments


async def test_anothers_progress_is_as_private_as_their_stats(world, alice, bob):
    await won(alice)
    stats = await alice.slash("stats")
    page = await bob.tap(stats, "Progress")
    assert page.content.startswith("**alice** · Progress") and labels(page) == []
    await alice.slash("settings", private_boards=True)
    refusal = (await bob.slash("stats", player=alice.actor)).content
    assert (await bob.tap(stats, "Progress")).content == refusal
    assert (
        "Badges: 4 of 13 · Next goal: Streak of 3 days"
        in (await alice.tap(stats, "Progress")).content
    )
