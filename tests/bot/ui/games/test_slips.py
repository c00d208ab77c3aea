"""A slip of the thumb loses nothing, and a notice says what is so."""

import pytest

from bot.play.allowances import ALLOWANCES, Cost
from engine.solver import Verdict
from engine.solver.review import Review
from tests.bot.steps import start_race
from tests.world import EASY, STUCK, buttons, components, labels, listed


def places(message, label):
    """A button's row from the top, its row from the foot, and its column.

    A message that changes height keeps its top still, or at the end of a channel its foot.
    """
    rows = components(message)
    ((row, column),) = [
        (r, c)
        for r, items in enumerate(rows)
        for c, item in enumerate(items)
        if item.get("label") == label
    ]
    return {(row, column), (row - len(rows), column)}


def rewind_to(world, monkeypatch, moves):
    async def last_win(*_):
        return Review(Verdict.LOSS, Verdict.WIN, moves, moves + 1, None, "")

    monkeypatch.setattr(world.services.adviser, "last_win", last_win)


@pytest.mark.parametrize("stuck", [False, True])
@pytest.mark.parametrize("menu", [False, True])
async def test_no_yes_lies_where_its_trigger_was(world, alice, stuck, menu):
    world.dealer.deck = STUCK
    board = await alice.tap(await alice.slash("daily"), "Next playable" if stuck else "Draw")
    asked = set()
    for trigger in ("Hint", "Rewind", "Restart", "Coach", "Can I still win?", "Resign"):
        if menu:
            await alice.tap(board, "More")
        if trigger in labels(board):
            was = places(board, trigger)
            await alice.tap(board, trigger)
            assert not was & places(board, "Resign" if trigger == "Resign" else "Yes, go on")
            await alice.tap(board, "No, keep playing")
            asked.add(trigger)
        elif menu:
            await alice.tap(board, "More")
    assert len(asked) == {(0, 0): 1, (1, 0): 4, (0, 1): 5, (1, 1): 6}[stuck, menu]


@pytest.mark.parametrize("menu", [False, True])
async def test_no_yes_lies_where_undo_was(alice, menu):
    board = await alice.tap(await alice.slash("daily"), "A♣ → home")
    if menu:
        await alice.tap(board, "More")
    was = places(board, "Undo")
    assert not was & places(await alice.tap(board, "Undo"), "Yes, go on")


async def test_a_second_tap_on_replace_it_replaces_nothing_more(world, alice):
    await alice.slash("play")
    question = await alice.slash("new")
    assert [[item["label"] for item in row] for row in components(question)][-1] == ["Keep it"]
    yes = buttons(question)["Replace it"]["custom_id"]
    await alice.tap(question, "Replace it")
    again = await alice.send_id(question, yes)
    assert again.id != question.id and not labels(question)
    assert world.sql("SELECT outcome FROM games") == [("replaced",), (None,)]


async def test_keep_it_says_what_is_so(alice):
    await alice.slash("play")
    first, second, third = [await alice.slash("new", deal=str(n)) for n in range(3)]
    assert (await alice.tap(first, "Keep it")).content == "You kept your game: Draw 1."
    await alice.tap(third, "Replace it")
    assert "has already ended" in (await alice.tap(second, "Keep it")).content
    assert "kept" not in (await alice.send_id(second, "k1:keep")).content


@pytest.mark.parametrize("tap", ["Rewind", "Restart"])
async def test_one_undo_takes_back_a_rewind_or_a_restart(world, alice, monkeypatch, tap):
    rewind_to(world, monkeypatch, 4)
    board = await alice.tap(await alice.slash("new", deal=STUCK), "Draw")
    await alice.tap(await alice.tap(board, "Next playable"), tap)
    assert f" {4 if tap == 'Rewind' else 0} moves" in board.content
    await world.restart()
    assert "24 moves" in (await alice.tap(board, "Undo")).content
    await alice.tap(await alice.tap(board, tap), "More")
    while not buttons(board)["Redo"].get("disabled"):  # the menu stays open
        await alice.tap(board, "Redo")
    assert "24 moves" in board.content


async def test_after_a_move_undo_takes_back_only_that(alice):
    board = await alice.tap(await alice.slash("new", deal=STUCK), "Next playable")
    for label in ("Restart", "Draw", "Undo"):
        await alice.tap(board, label)
    assert "0 moves" in board.content and buttons(board)["Undo"]["disabled"]


async def test_only_those_in_charge_take_back_a_co_op_restart(world, alice, bob):
    world.dealer.deck = STUCK
    board = await alice.tap(await bob.tap(await alice.slash("coop"), "Next playable"), "Restart")
    assert "Only a moderator or the player who started" in (await bob.tap(board, "Undo")).content
    assert "Last move by **bob**" in (await alice.tap(board, "Undo")).content


@pytest.mark.parametrize("command", ["review", "replay"])
async def test_an_older_game_is_announced(world, alice, command):
    await alice.win(await alice.slash("play"))
    assert "earlier one" not in (await alice.slash(command)).content
    board = await alice.tap(await alice.slash("play"), "Draw")
    await alice.tap(await alice.tap(board, "More"), "Restart")
    await alice.resign()
    shown = (await alice.slash(command)).content
    assert "this is an earlier one" in shown and "Won" in shown


async def test_a_relaxed_game_is_never_assisted_and_has_no_score(world, alice):
    board = await alice.tap(await alice.slash("new", deal=EASY, scoring="relaxed"), "Hint")
    await alice.tap(await alice.tap(await alice.tap(board, "Draw"), "More"), "Restart")
    said = [board, await alice.slash("new"), await alice.slash("resign")]
    assert not any(word in one.content.lower() for one in said for word in ("assisted", "score"))
    assert world.sql("SELECT assisted FROM games") == [(0,)]


async def test_a_take_back_shows_its_cost(alice):
    await alice.slash("settings", auto_play=False)
    board = await alice.tap(await alice.slash("new", deal=EASY), "A♥ → home")
    assert "A♥ → 2♣ (-15)" in listed(board)[0]


async def test_a_challenge_says_whose_result_it_is(alice, bob):
    original = await alice.win(await alice.slash("play"))
    attempt = await bob.tap(original, "Try this deal")
    assert "as **alice** had. Try to beat their result: Won" in attempt.content


@pytest.mark.parametrize("command", ["play", "new", "daily", "race", "coop"])
async def test_the_draw_setting_holds_wherever_draw_is_left_out(alice, command):
    await alice.slash("settings", draw=3)
    assert "Draw 3" in (await alice.slash(command)).content


async def test_setting_the_clock_back_lengthens_no_wait(world, alice):
    at_once, each = ALLOWANCES[Cost.REPORT]
    for _ in range(at_once):
        await alice.slash("leaderboard")
    world.clock.now -= 3600
    assert f"Try again in {each} s" in (await alice.slash("leaderboard")).content


@pytest.mark.parametrize(
    ("typed", "told"), [("undo", "Undid"), ("Next", "Drew 8"), ("hint", "💡"), ("finish", "Won!")]
)
async def test_a_buttons_name_can_be_typed(alice, typed, told):
    await alice.tap(await alice.slash("new", deal=EASY), "A♣ → home")
    assert told in (await alice.slash("move", moves=typed)).content


@pytest.mark.parametrize("table", ["dailies", "races"])
async def test_a_damaged_deal_is_logged_and_not_blamed_on_the_player(
    world, alice, bob, caplog, table
):
    race = await start_race(bob, alice)
    await bob.slash("daily")
    world.sql(f"UPDATE {table} SET deck = 'AC AC'")
    answer = await (alice.slash("daily") if table == "dailies" else alice.tap(race, "My board"))
    assert "saved data is damaged" in answer.content and f"of {table} is damaged" in caplog.text
    assert world.sql("SELECT count(*) FROM attempts") == [(1,)]
    world.outcomes.remove("error")
