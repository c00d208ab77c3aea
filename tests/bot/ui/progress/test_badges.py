import json

import pytest

from tests.bot.ranked import resigned, won, won_assisted, won_slowly
from tests.bot.steps import erase, start_race
from tests.world import EASY

DAY = 86400


def badges(world):
    return {code for (code,) in world.sql("SELECT badge FROM badges")}


async def test_a_result_names_only_what_is_new_and_then_the_next_goal(world, alice):
    assert "Next goal: First win" in (await resigned(alice, "new")).content
    assert (await won_assisted(alice, "new")).content.splitlines()[2:] == [
        "🏅 **Earned:** First win",
        "Next goal: Win without help",
    ]
    assert (await won_slowly(alice, "new")).content.splitlines()[2:] == [
        "🏅 **Earned:** Win without help",
        "Next goal: Daily win",
    ]
    assert (await won_slowly(alice, "new")).content.splitlines()[2:] == ["Next goal: Daily win"]
    earned = "**Earned:** Draw 3 win · Win with no recycle or help · Hard deal won without help\n"
    assert earned in (await won(alice, "new", draw=3, difficulty="hard")).content


async def test_a_result_reads_the_same_after_later_games_and_a_restart(world, alice):
    first = (await won_assisted(alice)).content
    assert "First win · Daily win\nNext goal: Bronze trophy (1 of 20 stars)" in first
    await won(alice, draw=3)
    await world.restart()
    assert (await alice.slash("daily")).content == first


@pytest.mark.parametrize(("draw", "looks"), [(1, 1), (3, 1), (1, 2)])
async def test_one_look_through_before_the_first_move_is_no_recycle(world, alice, draw, looks):
    await alice.slash("settings", auto_play=False)
    board = await alice.tap(await alice.slash("new", draw=draw), "Look through")
    if looks == 2:
        board = await alice.slash("move", moves=", ".join(["draw"] * 25))
    await alice.slash("settings", auto_play=True)
    await alice.win(board)
    assert "own_win" in badges(world) and ("no_recycle" in badges(world)) == (looks == 1)


async def test_known_cards_earn_no_badge(world, alice):
    chosen = await won(alice, "new", deal=EASY, draw=3)
    assert chosen.content.endswith("Next goal, on a new deal: First win")
    await alice.win(await alice.tap(chosen, "Try this deal"))
    lost = await resigned(alice)
    await alice.win(await alice.send_id(lost, "k1:on:3:0"))
    await alice.win(await alice.tap(await alice.slash("daily"), "Practise"))
    assert world.sql("SELECT sum(won) FROM results") == [(4,)]
    assert badges(world) == set()


async def test_a_relaxed_win_is_not_known_to_be_without_help(world, alice):
    await won(alice, "new", scoring="relaxed", difficulty="hard")
    assert badges(world) == {"win"}


async def test_a_streak_earns_its_badge_on_its_day_and_keeps_it(world, alice):
    named = []
    for _ in range(4):
        named.append("Streak of 3 days" in (await won(alice)).content)
        world.clock.now += DAY
    world.clock.now += 5 * DAY
    await won(alice)
    assert named == [False, False, True, False] and "streak_3" in badges(world)


async def test_a_race_earns_its_badge_for_the_winner_alone(world, alice, bob):
    await bob.slash("settings", auto_play=False)
    race = await start_race(alice, bob)
    await bob.tap(await bob.tap(race, "My board"), "A♣ → home")
    await alice.win(await alice.tap(race, "My board"))
    await bob.resign()
    await world.tick()
    assert world.sql("SELECT player_id FROM badges WHERE badge = 'race'") == [(alice.id,)]


async def test_progress_is_exported_and_erased(world, alice):
    await won(alice)
    page = await alice.slash("privacy")
    assert "badges and trophies" in page.content
    export = json.loads(await (await alice.tap(page, "Export")).attachments[0].read())
    assert {"player_id": alice.id, "badge": "win", "game_id": 1} in export["badges"]
    assert export["daily_stars"] == [{"player_id": alice.id, "day": "2026-12-21", "stars": 2}]
    await erase(alice)
    assert not world.sql("SELECT 1 FROM badges UNION SELECT 1 FROM daily_stars")
