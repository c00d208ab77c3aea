"""Discord misbehaves."""

import pytest

from tests.faults.scene import dealt, logs, moves_saved, moves_shown, plays_on

pytestmark = pytest.mark.asyncio(loop_scope="module")

UNDELIVERED = "Could not answer a button"


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 429, "times": 2},
        {"status": 502},
        {"status": 500, "applied": True},
    ],
    ids=["429", "5xx", "5xx that took effect"],
)
async def test_an_answer_that_is_turned_down_is_sent_again(bot, discord, ann, bob, fault):
    board, other = await dealt(ann), await dealt(bob)
    dealt_picture, calls = board.files[0].content, discord.calls["callback"]
    times = fault.get("times", 1)
    discord.fail("callback", **fault)
    tap = ann.click(board, "Draw")
    await discord.until(lambda: discord.calls["callback"] >= calls + times)
    await plays_on(bot, bob, other)
    assert await tap.shown() is board
    await discord.until(lambda: discord.calls["callback"] == calls + times + 2)
    assert moves_shown(board) == moves_saved(bot, ann) == 1
    assert board.files[0].content.startswith(b"\x89PNG")
    assert board.files[0].content != dealt_picture
    await plays_on(bot, ann, board)


async def test_an_answer_whose_connection_drops_is_sent_again(bot, discord, ann):
    board = await dealt(ann)
    discord.hang_up("callback")
    await plays_on(bot, ann, board)


async def catches_up(bot, player, board):
    """A move that was never shown is saved, and the next tap shows it and makes no other."""
    assert (moves_shown(board), moves_saved(bot, player)) == (0, 1)
    await player.click(board, "Draw").shown()
    assert "That board was out of date, so no move was made" in board.content
    assert moves_shown(board) == moves_saved(bot, player) == 1


async def test_a_rate_limit_that_does_not_lift_loses_no_move(bot, discord, ann):
    board = await dealt(ann)
    discord.fail("callback", 429, times=5)  # as often as discord.py tries
    async with logs(bot, UNDELIVERED):
        ann.click(board, "Draw")
    await catches_up(bot, ann, board)


async def test_an_expired_interaction_loses_no_move(bot, discord, ann, bob):
    board, other = await dealt(ann), await dealt(bob)
    async with logs(bot, UNDELIVERED):
        tap = ann.click(board, "Draw")
        tap.expired = True
    await plays_on(bot, bob, other)
    await catches_up(bot, ann, board)
    assert tap.token not in bot.output


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005)])
async def test_a_board_that_is_refused_gives_way_to_words(bot, discord, ann, status, code):
    board = await dealt(ann)
    discord.fail("callback", status, code)
    told = await ann.click(board, "Draw").shown()
    assert told.ephemeral
    assert "Your game is saved" in told.content
    await catches_up(bot, ann, board)


async def test_a_tap_during_a_gateway_reconnect_is_played_once(bot, discord, ann, bob):
    board, other = await dealt(ann), await dealt(bob)
    resumes = discord.gateway.resumes
    discord.gateway.reconnect()
    await plays_on(bot, ann, board)
    assert discord.gateway.resumes == resumes + 1
    await plays_on(bot, bob, other)


async def test_boards_outlive_a_gateway_session_that_cannot_be_resumed(bot, discord, ann):
    board, identifies = await dealt(ann), discord.gateway.identifies
    discord.gateway.reconnect(resumable=False)
    await discord.until(lambda: discord.gateway.identifies > identifies)
    await plays_on(bot, ann, board)
