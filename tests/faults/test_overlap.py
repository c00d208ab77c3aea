"""Interactions that reach the bot at the same moment."""

import asyncio
from collections import Counter

import pytest

from bot.pages.admission import MOST_AT_ONCE, MOST_FOR_ONE_PLAYER
from tests.faults.scene import (
    all_at_once,
    dealt,
    followup,
    locked,
    moves_saved,
    moves_shown,
    plays_on,
    public,
    query,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def shown(interactions):
    return await asyncio.gather(*(each.shown() for each in interactions))


async def test_two_taps_at_once_make_one_move(bot, ann):
    board = await dealt(ann)
    async with all_at_once(bot):
        taps = [ann.click(board, "Draw") for _ in range(2)]
    assert await shown(taps) == [board, board]
    assert moves_shown(board) == moves_saved(bot, ann) == 1


async def test_two_co_op_players_at_once_make_one_move(bot, discord, channel, ann, bob):
    board = await public(ann.slash("solitaire coop"))
    async with all_at_once(bot):
        taps = [player.click(board, "Draw") for player in (ann, bob)]
    await shown(taps)
    await discord.until(lambda: any(tap.followups for tap in taps))
    winner, loser = sorted(taps, key=lambda tap: len(tap.followups))
    told = await followup(loser)
    assert told.ephemeral
    assert f"your move wasn't made. Last move by **{winner.player.name}**" in told.content
    credited = """SELECT coop_taps.player_id, version FROM coops JOIN coop_taps USING (game_id)
        JOIN games ON id = game_id WHERE channel_id = ?"""
    assert query(bot, credited, channel.id) == [(winner.player.id, 1)]


async def test_the_first_two_players_of_a_daily_get_one_deal_and_one_attempt_each(bot, ann, bob):
    assert query(bot, "SELECT * FROM dailies WHERE draw = 3") == []
    async with all_at_once(bot):
        asks = [player.slash("solitaire daily", draw=3) for player in (ann, bob, ann, bob)]
    boards = await shown(asks)
    assert len({board.files[0].alt_text for board in boards}) == 1
    ((deck,),) = query(bot, "SELECT deck FROM dailies WHERE draw = 3")
    games = query(bot, "SELECT player_id, deck, ranked FROM games WHERE day NOT NULL AND draw = 3")
    assert sorted(games) == [(ann.id, deck, 1), (bob.id, deck, 1)]


async def test_resigning_twice_at_once_makes_one_result(bot, ann):
    board = await public(ann.slash("solitaire new"))
    for label in ("Draw", "More", "Resign"):
        await ann.click(board, label).shown()
    async with all_at_once(bot):
        taps = [ann.click(board, "Resign") for _ in range(2)]
    assert await shown(taps) == [board, board]
    assert "The game was resigned" in board.content
    assert query(bot, "SELECT count(*) FROM results WHERE player_id = ?", ann.id) == [(1,)]


async def test_every_tap_of_a_flood_from_one_player_is_answered(bot, ann, bob):
    board, other = await dealt(ann), await dealt(bob)
    async with all_at_once(bot):
        taps = [ann.click(board, "Draw") for _ in range(3 * MOST_FOR_ONE_PLAYER)]
        bystander = bob.click(other, "Draw")
    answers = Counter("board" if m is board else m.content for m in await shown(taps))
    assert set(answers) == {"board", "I'm still working on your last taps. One moment."}
    assert await bystander.shown() is other
    assert moves_saved(bot, ann) == moves_saved(bot, bob) == 1
    await plays_on(bot, ann, board)


async def test_past_its_limit_the_bot_says_busy_and_changes_nothing(bot, discord, channel):
    players = [discord.player(f"Player {n}", channel) for n in range(MOST_AT_ONCE + 5)]
    with locked(bot):  # so that none is done before the last arrives
        asks = [player.slash("solitaire settings", theme="dark") for player in players]
        await asks[-1]
    answers = await shown(asks)
    served = [p.id for p, m in zip(players, answers, strict=True) if "too busy" not in m.content]
    assert 0 < len(served) <= MOST_AT_ONCE
    assert query(bot, "SELECT id FROM players WHERE theme = 'dark'") == [(n,) for n in served]
