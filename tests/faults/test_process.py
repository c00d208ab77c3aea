"""The process is killed or stopped, and started again."""

import asyncio
import signal

import pytest

from tests.faults import kills
from tests.faults.audit import Audit
from tests.faults.forked import ForkedBot
from tests.faults.scene import dealt, locked, logs, moves_shown, plays_on, query
from tests.standin import StandIn

pytestmark = pytest.mark.asyncio(loop_scope="module")

DAMAGE = [
    "log = 'd;KS 9;'",
    "log = 'd;d'",
    "log = x'ff00fe'",
    "undone = 'AS f;AS f;'",
    "deck = substr(deck, 4)",
    "draw = 2",
    "scoring = 'other'",
    "seconds = 'soon'",
]


async def test_kills_under_load_lose_nothing_that_was_shown(tmp_path):
    async with StandIn() as discord, ForkedBot(discord, tmp_path, **kills.settings()) as bot:
        killing = kills.Killing(bot)
        audit = await killing.run(times=3)
        assert audit.faults == discord.violations == []
        assert audit.results
        assert {"chat free", "chat event", "table free", "table event"} <= set(audit.boards)
        assert audit.steps["chat"] and audit.steps["table"]

        # The audit does notice a doubled move, a loss, and a result that counts twice.
        (doubled := Audit()).check_step("chat", before=(7, 12), after=(7, 14))
        assert doubled.faults
        query(bot, "UPDATE games SET version = -1 WHERE outcome IS NULL")
        query(bot, "UPDATE standings SET counted = counted + 1")
        query(bot, "UPDATE entrants SET played = played + 1")
        query(bot, "UPDATE event_games SET points = -1")
        query(bot, "UPDATE event_attempts SET begun = begun + 1")
        await killing.shown.check(bot, spoilt := Audit(), everything=True)
    assert {fault.partition(":")[0] for fault in spoilt.faults} == {
        "shown and then lost, chat",
        "shown and then lost, table",
        "a total that is not its results' sum",
        "an event's standing that is not its games' sum",
        "an event's game that is not entered with its points",
        "an event's attempts that are not its games",
    }


async def test_sigterm_finishes_the_taps_in_flight_and_turns_new_ones_away(bot, discord, channel):
    late, *players = (discord.player(f"Player {n}", channel) for n in range(11))
    late_board, *boards = await asyncio.gather(*map(dealt, (late, *players)))
    with locked(bot):
        taps = [player.click(board, "Draw") for player, board in zip(players, boards, strict=True)]
        await asyncio.gather(*taps)
        async with logs(bot, "Stopping, with 10 interactions in flight"):
            bot.send_signal(signal.SIGTERM)
        told = await late.click(late_board, "Draw").shown()
    assert told.ephemeral
    assert "I'm restarting, so nothing has changed" in told.content
    assert await bot.exit_code() == 0
    assert [moves_shown(board) for board in boards] == [1] * 10
    await bot.start()
    for player, board in zip((late, *players), (late_board, *boards), strict=True):
        await plays_on(bot, player, board)


async def test_a_damaged_game_is_set_aside_and_harms_no_other(bot, discord, channel, ann):
    unlucky = [discord.player(f"Player {n}", channel) for n in range(len(DAMAGE))]
    sound, *boards = await asyncio.gather(*map(dealt, (ann, *unlucky)))
    await bot.stop()
    for player, damage in zip(unlucky, DAMAGE, strict=True):
        query(bot, f"UPDATE games SET {damage} WHERE player_id = ?", player.id)
    query(bot, "UPDATE games SET plan = 'no; plan' WHERE player_id = ?", ann.id)
    kept = "SELECT id, deck, log, undone FROM games WHERE player_id = ? ORDER BY id LIMIT 1"
    await bot.start()
    for player, board in zip(unlucky, boards, strict=True):
        row = query(bot, kept, player.id)
        told = await player.click(board, "Draw").shown()
        assert told.ephemeral
        assert "That saved game is damaged and can't be opened" in told.content
        await plays_on(bot, player, await dealt(player))
        assert query(bot, kept, player.id) == row
    await plays_on(bot, ann, sound)
    await ann.click(sound, "Hint").shown()  # the solver's stored line is only a shortcut
    assert "💡" in sound.content
