"""Each way back to known cards ends in a win here, and must leave the ranking as it was."""

import pytest

from engine import read_deck
from engine.deals import deal_code
from tests.bot.ranked import board, ranked_rows, won, won_slowly
from tests.world import EASY, buttons


async def practise(world, seat, ended):
    return await seat.tap(ended, "Practise")


async def practise_after_a_restart(world, seat, ended):
    await world.restart()
    return await seat.tap(await seat.slash("daily"), "Practise")


async def practise_with_the_clock_set_back(world, seat, ended):
    await world.tick(86400)
    assert not world.sql("SELECT * FROM attempts")
    world.clock.now -= 86400
    return await seat.tap(ended, "Practise")


async def practise_in_a_dm(world, seat, ended):
    dm = world.seat(seat.user)
    await dm.tap(await dm.slash("daily"), "Practise")
    return await seat.slash("play")


async def name_the_date_next_day(world, seat, ended):
    world.clock.set("2026-12-22 00:30")
    return await seat.slash("daily", date="yesterday")


async def type_the_cards(world, seat, ended):
    return await seat.slash("new", deal=EASY)


async def type_the_code(world, seat, ended):
    return await seat.slash("new", deal=deal_code(read_deck(EASY)))


async def try_this_deal(world, seat, ended):
    world.clock.set("2026-12-22 01:00")
    return await seat.send_id(ended, "k1:try:1")


async def play_on(world, seat, ended):
    return await seat.send_id(ended, "k1:on:1:0")


EITHER = [type_the_cards, type_the_code, try_this_deal, play_on]
DAILY = [practise, practise_after_a_restart, practise_with_the_clock_set_back, practise_in_a_dm]


@pytest.mark.parametrize(
    ("command", "way"),
    [("daily", way) for way in (*DAILY, name_the_date_next_day, *EITHER)]
    + [("new", way) for way in EITHER],
)
async def test_a_better_second_try_changes_nothing(world, alice, command, way):
    ended = await won_slowly(alice, command)
    before = ranked_rows(world)
    assert all(before)
    again = await alice.win(await way(world, alice, ended))
    assert "Won!" in again.content and "Score 625" in again.content
    assert ranked_rows(world) == before


@pytest.mark.parametrize("command", ["daily", "new"])
@pytest.mark.parametrize("ending", ["won", "resigned"])
async def test_no_tap_reopens_a_result(world, alice, command, ending):
    await alice.slash("settings", auto_play=ending == "won")
    playing = await alice.tap(await alice.slash(command), "A♣ → home")
    ended = await (alice.tap(playing, "Finish") if ending == "won" else alice.resign())
    before = ranked_rows(world), world.sql("SELECT * FROM games")
    [(version,)] = world.sql("SELECT version FROM games")
    for verb in ("undo", "redo", "restart", "rewind", "draw", "finish", "resign"):
        reply = await alice.send_id(ended, f"k1:t:1:{version}:{verb}:!1")
        assert "New game" in buttons(reply)
    assert "no game in progress" in (await alice.slash("undo")).content
    assert (ranked_rows(world), world.sql("SELECT * FROM games")) == before


async def test_one_attempt_across_servers_and_it_counts_in_each(world, alice):
    elsewhere = world.seat(alice.user, *world.server("Lounge"))
    await won_slowly(alice)
    assert await board(elsewhere) == ["Nobody is on this leaderboard yet."]
    await elsewhere.win(await elsewhere.tap(await elsewhere.slash("daily"), "Practise"))
    line = "🥇 1st **alice** · 525 points · 101 moves · 0:00"
    assert await board(alice) == await board(elsewhere) == [line]


@pytest.mark.parametrize("finished", [True, False])
async def test_erasing_gives_no_second_attempt(world, alice, finished):
    await (won_slowly(alice) if finished else alice.slash("daily"))
    await alice.tap(await alice.tap(await alice.slash("privacy"), "Erase"), "Erase everything")
    await world.restart()
    await world.tick(11 * 3600)
    assert "(practice)" in (await won(alice)).content
    assert not world.sql("SELECT * FROM results WHERE board IS NOT NULL")
    assert world.sql("SELECT board FROM standings UNION SELECT board FROM places") == [("streaks",)]
    await world.tick(3600)
    assert not world.sql("SELECT * FROM attempts")
    assert "your only ranked attempt" in (await alice.slash("daily")).content


async def test_nobody_sees_todays_cards_without_spending_the_attempt(world, alice, bob):
    shared = await alice.tap(await won(alice), "Share")
    assert "once that daily has closed" in (await bob.send_id(shared, "k1:try:1")).content
    for peek in ("k1:on:1:0", "k1:replay:1", "k1:review:1", "k1:t:1:0:show:"):
        reply = await bob.send_id(shared, peek)
        assert "someone else's" in reply.content and not reply.attachments
    assert "only ranked attempt" in (await bob.send_id(shared, "k1:daily:1:2026-12-21:1")).content


@pytest.mark.parametrize("help_taken", ["Undo", "Restart"])
async def test_starting_over_is_assisted_after_a_yes(alice, help_taken):
    playing = await alice.tap(await alice.tap(await alice.slash("daily"), "A♣ → home"), "More")
    question = await alice.tap(playing, help_taken)
    assert "You keep the 385 points you have reached" in question.content
    await alice.win(await alice.tap(question, "Yes, go on"))
    assert await board(alice) == ["🥇 1st **alice** · 385 points · 28 moves · 0:00 · assisted"]
    assert "385 points · 1 game, 1 assisted" in (await board(alice, board="dailies"))[0]


async def test_only_standard_games_with_unlimited_passes_are_ranked(world, alice):
    for options in ({"scoring": "timed"}, {"scoring": "vegas"}, {"scoring": "relaxed"}):
        await won(alice, "new", **options)
    await won(alice, "new", passes=3)
    await won(alice, "coop")
    await won(alice, "daily", date="yesterday")
    assert world.sql("SELECT count(*) FROM games WHERE outcome = 'won'") == [(6,)]
    assert not any(ranked_rows(world))
