"""What a ranked game counts for, as its player is told."""

import pytest

from tests.bot.ranked import add_field, board, resigned, won, won_assisted
from tests.bot.web.site import CHOICES
from tests.world import buttons, labels

ACE = "A♣ → home"
ONE_PASS = ", ".join(["draw"] * 25)


async def test_a_daily_shows_par_from_the_start_and_the_count_once_it_differs(world, alice):
    world.dealer.deck = CHOICES
    assert "Score 0 · Par 650 · 0 moves" in (await alice.slash("daily")).content
    assert "Score 30 · Par 650" in (await alice.slash("move", moves="ac home")).content
    recycled = await alice.slash("move", moves=ONE_PASS)
    assert "Score 0 · Counts as 30 · Par 650" in recycled.content
    question = await alice.slash("resign")
    assert "only ranked attempt, and it will count for 30 points." in question.content
    ended = await alice.tap(question, "Resign")
    assert "Counts as 30" in ended.content and "620 short of par" in ended.content
    assert await board(alice) == ["🥇 1st **alice** · 30 points · 2 moves · 0:00 · not won"]


async def test_only_a_ranked_game_shows_a_count(world, alice):
    world.dealer.deck = CHOICES
    await alice.slash("new")
    await alice.slash("move", moves="ac home")
    await alice.slash("move", moves=ONE_PASS)
    assert "The game will count for 30 points." in (await alice.slash("resign")).content
    question = await alice.slash("new", difficulty="easy")
    assert "It will count for 30 points." in question.content
    await alice.tap(question, "Replace it")
    await alice.slash("move", moves="ac home")
    assert "Score 0 · 27 moves" in (await alice.slash("move", moves=ONE_PASS)).content


@pytest.mark.parametrize("help_taken", ["Hint", "Coach", "Can I still win?", "Undo", "Restart"])
async def test_the_count_stays_where_the_first_help_found_it(world, alice, help_taken):
    playing = await alice.tap(await alice.tap(await alice.slash("daily"), ACE), "More")
    question = await alice.tap(playing, help_taken)
    assert (
        "You keep the 385 points you have reached and can still win, but nothing after this "
        "counts for your rank. **Go on?**"
    ) in question.content
    await alice.tap(question, "Yes, go on")
    await world.restart()
    playing = await alice.slash("play")
    if ACE in labels(playing):
        await alice.tap(playing, ACE)
    await alice.slash("move", moves="draw")
    await alice.slash("move", moves="8c home")
    assert "Score 395 · Counts as 385" in (await alice.slash("hint")).content
    ended = await alice.tap(await alice.slash("play"), "Finish")
    assert ended.content.startswith("⭐☆☆ **Won!** 🔥 Streak: 1 day.")
    assert "Score 625 · Counts as 385" in ended.content
    assert await board(alice) == ["🥇 1st **alice** · 385 points · 28 moves · 0:00 · assisted"]


@pytest.mark.parametrize(("passes", "is_help"), [(0, False), (3, True)])
async def test_undoing_a_draw_is_help_only_with_a_limit_on_passes(alice, passes, is_help):
    await alice.slash("settings", auto_play=False)
    drawn = await alice.tap(await alice.slash("new", passes=passes), "Draw")
    assert ("assisted" in (await alice.tap(drawn, "Undo")).content) == is_help


async def test_undoing_a_draw_in_a_daily_asks_nothing(alice):
    await alice.slash("settings", auto_play=False)
    undone = await alice.tap(await alice.tap(await alice.slash("daily"), "Draw"), "Undo")
    assert "Yes, go on" not in buttons(undone)
    await alice.slash("settings", auto_play=True)
    assert (await alice.win(undone)).content.startswith("⭐⭐☆ **Won without help!**")


async def test_a_win_with_no_points_of_its_own_takes_no_medal(alice):
    question = await alice.tap(await alice.slash("daily"), "Hint")
    assert "You can still win, but this game will count for 0 points." in question.content
    await alice.win(await alice.tap(question, "Yes, go on"))
    assert await board(alice) == ["1st **alice** · 0 points · 0 moves · 0:00 · assisted"]
    assert await board(alice, board="dailies") == ["1st **alice** · 0 points · 1 game, 1 assisted"]


async def test_an_easy_deal_says_that_it_is_off_free_play(alice):
    dealt = await alice.slash("new", difficulty="easy")
    assert "doesn't count on the Free play leaderboard" in dealt.content
    await alice.win(dealt)
    assert await board(alice, board="free") == ["Nobody is on this leaderboard yet."]
    assert "Played 1 · won 1" in (await alice.slash("stats")).content


async def test_stars_in_practice_and_in_past_dailies(world, alice):
    world.dealer.par = 625
    lost = await resigned(alice)
    assert "⭐" not in lost.content
    assert (await alice.win(await alice.tap(lost, "Practise"))).content.startswith("⭐☆☆")
    assert (await won(alice, date="2026-12-10")).content.startswith("⭐☆☆"), "the same cards"
    bob = world.person("bob")
    assert (await won(bob, date="2026-12-10")).content.startswith("⭐⭐⭐")
    assert "⭐" not in (await won(bob, "new")).content


async def test_share_says_what_was_reached_before_help_and_how_far_a_loss_got(alice, bob):
    shared = await alice.tap(await won_assisted(alice), "Share")
    assert shared.content.splitlines() == [
        "⭐☆☆ **Won!**",
        "**alice** · Daily, Mon 21 Dec 2026 · Draw 1",
        "🟩🟩🟩🟩🟩⬛⬛⬛⬛⬛ 59% of par (650)",
        "385 points before taking help · 28 moves · 0:00",
        "🔥 1 day in a row",
    ]
    shared = await bob.tap(await resigned(bob), "Share")
    assert shared.content.startswith("☆☆☆ **0 of 52 cards home**\n**bob**")


async def test_ahead_of_is_said_once_ten_have_played(world, alice, bob):
    scores = {f"p{n}": 700 if n < 2 else 600 for n in range(8)}
    await add_field(world, world.guild.id, "2026-12-21", scores)
    assert "ahead of" not in (await won(alice)).content
    tenth = await won(bob)
    assert "3rd of 10 in this server so far · ahead of 66% here" in tenth.content
    assert (await bob.tap(tenth, "Share")).content.endswith("1 day in a row · ahead of 66% here")
    assert "ahead of" not in (await resigned(world.person("cleo"))).content


async def test_a_neighbour_on_the_first_page_is_not_shown_twice(world, alice):
    scores = {f"p{n}": 700 - n if n < 10 else 600 - n for n in range(14)}
    await add_field(world, world.guild.id, "2026-12-21", scores)
    await won(alice)
    names = [line.split("**")[1] for line in await board(alice)]
    assert names == [*(f"p{n}" for n in range(10)), "alice", "p10"]
