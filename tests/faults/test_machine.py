"""The machine misbehaves: its workers, its disk, and other programs on it."""

import asyncio
import resource
from contextlib import suppress

import aiohttp
import psutil
import pytest

from bot.demo.standin.routes import DEFER, THINK
from tests.faults.forked import ForkedBot
from tests.faults.scene import (
    NO_DATABASE,
    SMALL,
    dealt,
    followup,
    locked,
    moves_saved,
    moves_shown,
    plays_on,
    query,
)
from tests.ports import free_port
from tests.standin import StandIn

pytestmark = pytest.mark.asyncio(loop_scope="module")


def children(bot, module):
    found = []
    for child in psutil.Process(bot.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] if module in child.cmdline() else []
    return found


async def at_rest(process):
    before = None
    while before != (before := process.cpu_times()) or process.status() != psutil.STATUS_SLEEPING:
        await asyncio.sleep(0.1)


def kill_workers(bot):
    for worker in children(bot, "worker"):
        with suppress(psutil.NoSuchProcess):
            worker.kill()


async def test_a_worker_that_dies_with_a_job_is_replaced(bot, ann, bob):
    board, other = await dealt(ann), await dealt(bob)
    await bob.click(other, "Hint").shown()
    (worker,) = children(bot, "worker")
    worker.suspend()
    try:
        hint = await ann.click(board, "Hint")
        assert hint.answer == DEFER
        await plays_on(bot, bob, other)
    finally:
        worker.kill()
    assert await hint.shown() is board
    assert "💡" in board.content


async def test_workers_that_keep_dying_fail_only_the_hint(bot, discord, ann):
    board = await dealt(ann)
    kill_workers(bot)
    answer = asyncio.create_task(ann.click(board, "Hint").shown())
    await discord.until(lambda: kill_workers(bot) or answer.done())
    assert answer.result().ephemeral
    assert "while I was working that out. Your game hasn't changed" in answer.result().content
    await plays_on(bot, ann, board)
    assert "assisted" not in board.content
    await ann.click(board, "Hint").shown()
    assert "💡" in board.content


async def test_a_painter_that_dies_with_a_board_loses_none_and_is_replaced(bot, discord, ann):
    board = await dealt(ann)
    (painter,) = children(bot, "painter")
    await at_rest(painter)  # it has warmed up
    painter.suspend()
    tap = ann.click(board, "Draw")
    await discord.until(lambda: moves_saved(bot, ann) == 1)
    painter.kill()
    assert await tap.shown() is board
    assert moves_shown(board) == 1 and board.files[0].content.startswith(b"\x89PNG")
    await discord.until(lambda: children(bot, "painter") not in ([], [painter]))
    await plays_on(bot, ann, board)


async def test_a_full_disk_changes_nothing_and_play_resumes_with_room(bot, discord, ann, bob):
    board, other = await dealt(ann), await dealt(bob)
    await plays_on(bot, ann, board)
    question = await bob.slash("solitaire resign").shown()
    # The kernel now fails every write to a file, the log's included.
    room = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, room[1]))
    try:
        newcomer = discord.player("Cy", ann.channel)
        for failing in (
            ann.click(board, "Draw"),
            bob.click(question, "Resign"),
            newcomer.slash("solitaire play"),
        ):
            told = await failing.shown()
            assert told.ephemeral
            assert told.content.startswith(NO_DATABASE)
        assert moves_shown(await ann.slash("solitaire play").shown()) == 1
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, room)
    await plays_on(bot, ann, board)
    await plays_on(bot, bob, other)
    assert moves_shown(await newcomer.slash("solitaire play").shown()) == 0
    assert query(bot, "SELECT * FROM results WHERE player_id = ?", bob.id) == []
    assert query(bot, "PRAGMA integrity_check") == [("ok",)]


async def test_health_follows_a_full_disk_even_if_nobody_plays_again(tmp_path):
    port = free_port()

    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as reply:
            return reply.status, (await reply.json())["database"]

    async with (
        StandIn() as discord,
        ForkedBot(discord, tmp_path, KLONDIKE_MONITOR_PORT=port, **SMALL) as bot,
    ):
        ann = discord.player("Ann", discord.servers[0].channel)
        board = await dealt(ann)
        assert await health() == (200, True)
        room = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, room[1]))
        assert (await ann.click(board, "Draw").shown()).content.startswith(NO_DATABASE)
        assert [await health(), await health()] == [(503, False)] * 2
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, room)
        assert await health() == (200, True)


async def test_a_locked_database_is_deferred_and_then_explained_in_private(bot, ann, bob):
    board, other = await dealt(ann), await dealt(bob)
    with locked(bot):
        tap = ann.click(board, "Draw")
        await bob.click(other, "More").shown()
        assert "Resign" in other.labels  # what needs no write goes on
        told = await tap.shown()
    assert tap.answer == DEFER
    assert told.ephemeral
    assert told.content.startswith(NO_DATABASE)
    assert "locked" not in told.content
    assert "database is locked" in bot.output  # the host is told the cause
    assert moves_shown(board) == moves_saved(bot, ann) == 0
    await plays_on(bot, ann, board)


async def test_slow_answers_are_deferred_and_reach_the_right_eyes(bot, discord, channel, ann):
    board = await dealt(ann)
    cy, di, ed = (discord.player(name, channel) for name in ("Cy", "Di", "Ed"))
    await dealt(ed)
    with locked(bot):
        tap = ann.click(board, "Draw")
        new = cy.slash("solitaire new", deal="2")
        daily = di.slash("solitaire daily")
        ed.slash("solitaire move", moves="draw")
        mistake = ed.slash("solitaire move", moves="no such move")  # waits behind the first
        await asyncio.gather(tap, new, daily, mistake)
    assert (tap.answer, new.answer, daily.answer, mistake.answer) == (DEFER, THINK, THINK, THINK)

    assert await tap.shown() is board
    assert (moves_shown(board), board.ephemeral, tap.followups) == (1, False, [])

    shown = await followup(new)
    assert (shown.ephemeral, len(shown.files)) == (False, 1)
    await discord.until(lambda: new.message.id not in channel.messages)  # the placeholder

    shown = await daily.shown()
    assert (shown.ephemeral, len(shown.files), daily.followups) == (True, 1, [])
    assert "Daily" in shown.content

    shown = await mistake.shown()
    assert (shown.ephemeral, shown.files, mistake.followups) == (True, [], [])
    assert "no such move" in shown.content
