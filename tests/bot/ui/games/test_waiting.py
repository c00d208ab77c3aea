"""One game is in play, and one of each other kind can wait."""

import pytest

from bot.play.allowances import Cost
from tests.bot.ranked import admin_of
from tests.bot.steps import erase, start_race
from tests.world import EASY, STUCK, buttons, labels


@pytest.fixture(autouse=True)
def only_draws(world):
    """On these cards a tap is one move."""
    world.dealer.deck = STUCK


def open_games(world):
    """Kinds, from the one in play to the one that has waited longest."""
    rows = world.sql(
        "SELECT kind, waiting > 0 FROM games WHERE outcome IS NULL ORDER BY waiting > 0, -waiting"
    )
    return [f"{kind} waits" if waits else kind for kind, waits in rows]


async def test_another_kind_asks_nothing_and_ends_nothing(world, alice, bob):
    await alice.tap(await alice.slash("play"), "Draw")
    daily = await alice.slash("daily")
    assert "Your other game is saved for later: Draw 1." in daily.content
    race = await alice.tap(await start_race(bob, alice), "My board")
    assert "Go!" in race.content and "Your other game is saved for later: Daily" in race.content
    assert open_games(world) == ["race", "daily waits", "free waits"]
    assert world.sql("SELECT * FROM results") == []


async def test_games_come_back_from_the_last_to_wait(world, alice, bob):
    await alice.tap(await alice.slash("play"), "Draw")
    await alice.slash("daily")
    world.dealer.deck = EASY
    won = await alice.win(await alice.tap(await start_race(bob, alice), "My board"))
    assert "another game waiting: Daily" in won.content
    await world.restart()
    daily = await alice.tap(won, "Resume")
    assert daily.ephemeral and "Daily" in daily.content and "back in this game" in daily.content
    await alice.resign()
    free = await alice.slash("play")
    assert not free.ephemeral and "1 move" in free.content and open_games(world) == ["free"]
    assert "Resume" not in labels(await alice.resign())


async def test_a_waiting_games_clock_stops(world, alice):
    free = await alice.tap(await alice.slash("play"), "Draw")
    world.clock.now += 10
    await alice.slash("daily")
    world.clock.now += 100
    assert "2 moves · 0:10" in (await alice.tap(free, "Draw")).content
    world.clock.now += 5
    assert "3 moves · 0:15" in (await alice.tap(free, "Draw")).content


async def test_a_waiting_games_deadline_holds(world, alice):
    await alice.tap(await alice.slash("daily"), "Draw")
    await alice.slash("new")
    await world.tick(14 * 3600)
    assert world.sql("SELECT kind, outcome FROM games") == [("daily", "expired"), ("free", None)]
    assert world.sql("SELECT board, moves FROM results") == [("dailies", 1)]


async def test_only_its_current_board_and_its_own_player_bring_a_game_back(world, alice, bob):
    old = await alice.slash("play")
    current = await alice.tap(await alice.slash("play"), "Draw")
    await alice.slash("daily")
    await bob.tap(current, "Draw")
    assert "out of date" in (await alice.tap(old, "Draw")).content
    assert open_games(world) == ["daily", "free waits"]
    await alice.tap(current, "Draw")
    assert (
        "2 moves" in current.content
        and "Your other game is saved for later: Daily" in current.content
    )
    assert open_games(world) == ["free", "daily waits"]


async def test_commands_act_on_the_game_in_play_and_say_so(world, alice):
    assert "Commands apply" not in (await alice.slash("play")).content
    assert "Commands apply" not in (await alice.slash("move", moves="d")).content
    await alice.slash("daily")
    moved = await alice.slash("move", moves="d, d")
    assert (
        "Commands apply to this game. You also have another one waiting: Draw 1." in moved.content
    )
    assert "your current game: Daily" in (await alice.slash("move", moves="ks 1")).content
    assert world.sql("SELECT kind, moves FROM games") == [("free", 1), ("daily", 2)]


@pytest.mark.parametrize("command", ["undo", "hint", "resign"])
async def test_a_command_never_touches_a_waiting_game(world, alice, command):
    await alice.tap(await alice.slash("play"), "Draw")
    await alice.tap(await alice.slash("daily"), "Draw")
    await alice.resign()
    before = world.sql("SELECT * FROM games")
    refusal = await alice.slash(command)
    assert "aren't playing a game" in refusal.content and world.sql("SELECT * FROM games") == before
    assert "1 move" in (await alice.tap(refusal, "Resume")).content


async def test_a_second_game_of_a_kind_asks_about_the_first_even_if_it_waits(world, alice):
    await alice.tap(await alice.slash("play"), "Draw")
    await alice.slash("daily")
    question = await alice.slash("new")
    assert "unfinished game: Draw 1 · Score 0 · 1 move" in question.content
    await alice.tap(question, "Replace it")
    assert open_games(world) == ["free", "daily waits"]
    assert world.sql("SELECT id FROM games WHERE outcome = 'replaced'") == [(1,)]


async def test_asking_for_the_daily_again_brings_it_back(world, alice):
    await alice.tap(await alice.slash("daily"), "Draw")
    await alice.slash("new")
    assert "1 move" in (await alice.slash("daily")).content
    assert open_games(world) == ["daily", "free waits"]


async def test_resume_is_only_for_its_player(world, alice, bob):
    await alice.slash("daily")
    await alice.slash("new", deal=EASY)
    ended = await alice.win(await alice.slash("play"))
    assert "someone else's" in (await bob.tap(ended, "Resume")).content
    assert (await alice.tap(ended, "Resume")).ephemeral and not buttons(ended).get("Draw")


async def test_review_means_the_game_that_ended_last_not_the_newest(world, alice):
    free = await alice.tap(await alice.slash("play"), "Draw")
    await alice.tap(await alice.slash("daily"), "Draw")
    await alice.resign()
    world.clock.now += 1
    await alice.tap(free, "Draw")
    await alice.resign()
    assert "Daily" not in (await alice.slash("replay")).content


async def test_erasing_takes_the_waiting_games_too(world, alice):
    free = await alice.slash("play")
    await alice.slash("daily")
    await erase(alice)
    assert "no longer exists" in (await alice.tap(free, "Draw")).content and not open_games(world)


async def test_play_opens_a_race_in_place_of_the_practice_given_up_for_it(world, alice, bob):
    first = await start_race(alice, bob)
    await alice.tap(await alice.tap(first, "My board"), "Draw")
    await alice.resign()
    await bob.tap(await bob.tap(first, "Leave"), "Leave")
    await alice.send_id(first, "k1:on:1:1")
    lobby = await bob.slash("race")
    await alice.tap(await alice.tap(lobby, "Join"), "Replace it")
    assert "Race (practice)" in (await alice.slash("play")).content
    await bob.tap(lobby, "Start")
    assert "Go!" in (await alice.slash("play")).content


async def test_a_stuck_racer_is_not_led_away_from_a_race_that_would_wait_for_them(alice, bob):
    board = await alice.tap(await start_race(alice, bob), "My board")
    await alice.tap(board, "Next playable")
    assert labels(board)[-3:] == ["Rewind", "Restart", "Resign"]


async def test_resume_on_a_daily_that_has_since_ended_shows_its_place(world, alice):
    await alice.tap(await alice.slash("daily"), "Draw")
    await alice.slash("new")
    ended = await alice.resign()
    await alice.slash("play")
    await alice.resign()
    assert "1st of 1 in this server" in (await alice.tap(ended, "Resume")).content


async def test_a_question_on_a_waiting_board_says_which_game_waits_now(alice):
    daily = await alice.slash("daily")
    await alice.slash("new")
    await alice.tap(daily, "Hint")
    assert (
        "Go on?" in daily.content and "Your other game is saved for later: Draw 1." in daily.content
    )


async def test_a_public_board_does_not_name_a_waiting_event(world, alice):
    await admin_of(world).slash("solitaire-admin event create", name="Staff only")
    await alice.tap(await alice.slash("event"), "Play")
    shown = [await alice.slash("new"), await alice.slash("move", moves="d"), await alice.resign()]
    assert all("deal 1 of 5" in one.content and "Staff" not in one.content for one in shown)


@pytest.mark.parametrize("tap", ["move:KS f", "undo:", "restart:", "finish:", "join:", "hint:"])
async def test_a_refused_tap_on_a_waiting_board_changes_nothing(world, alice, tap):
    free = await alice.slash("play")
    await alice.slash("daily")
    world.services.allowances.charge(alice.id, Cost.HINT, 3600)
    before = world.sql("SELECT * FROM games")
    await alice.send_id(free, f"k1:t:1:0:{tap}")
    assert world.outcomes[-1] in ("refused", "slowed")
    assert world.sql("SELECT * FROM games") == before


async def test_a_hint_on_a_waiting_board_brings_its_game_back(world, alice):
    free = await alice.slash("play")
    await alice.slash("daily")
    assert "saved for later: Daily" in (await alice.tap(free, "Hint")).content
    assert open_games(world) == ["free", "daily waits"]


async def test_a_game_that_came_back_meanwhile_stays_in_play(world, alice):
    """A tap on a waiting board brings its game back last, and Resume can get in before that."""
    await alice.slash("play")
    await alice.slash("daily")
    games = world.services.games
    as_the_tap_saw_it = await games.get(1)
    await alice.send_id(await alice.slash("help"), "k1:resume:1")
    assert not (await games.bring_back(as_the_tap_saw_it)).waiting
    assert open_games(world) == ["free", "daily waits"]
