import asyncio
import os
import time
from functools import partial

import psutil
import pytest

from bot.pictures.captions import captions
from bot.pictures.warm_up import warm_up
from bot.workers import painter as module
from bot.workers.painter import Painter
from engine import Position, Rules, numbered_deck
from engine.view import view_of
from render.board import draw_board
from tests.render.samples import unpacked


def board(number, theme="dark"):
    view = view_of(Position.deal(numbered_deck(number), Rules()))
    return partial(draw_board, view, theme, captions=captions())


async def paints(painter, number):
    return unpacked(await painter.run(board(number))) == unpacked(board(number)())


async def started(painter, old=None):
    async with asyncio.timeout(30):
        while painter.pid in (None, old):
            await asyncio.sleep(0.01)
    return psutil.Process(painter.pid)


@pytest.fixture
async def painter(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    monkeypatch.setenv("DISCORD_CLIENT_SECRET", "secret")
    painter = Painter()
    async with painter.in_own_process(os.getpid):
        await started(painter)
        yield painter


async def test_each_call_gets_its_own_picture_though_one_is_cancelled(painter):
    painter.hung_seconds = 60
    boards = [board(number) for number in range(1, 40)]
    dropped, *tasks = [asyncio.create_task(painter.run(one)) for one in boards]
    last = asyncio.create_task(painter.run(os.getpid))
    await asyncio.sleep(0)
    dropped.cancel()
    for one, png in zip(boards[1:], await asyncio.gather(*tasks), strict=True):
        assert unpacked(png) == unpacked(one())
    assert await last == painter.pid  # so no thread stood in
    assert not {"DISCORD_TOKEN", "DISCORD_CLIENT_SECRET"} & {*psutil.Process(painter.pid).environ()}


async def test_calls_too_large_for_the_socket_keep_their_order(painter, monkeypatch):
    monkeypatch.setattr(module, "_THREAD", "no thread may stand in")
    painter.hung_seconds = 60
    messages = [bytes([number]) * 1_000_000 for number in range(5)]
    assert await asyncio.gather(*(painter.run(bytes, one) for one in messages)) == messages


async def test_a_call_cancelled_half_sent_spoils_no_other(painter):
    process = await started(painter)
    process.suspend()
    half, whole = (asyncio.create_task(painter.run(len, bytes(n))) for n in (5_000_000, 3))
    await asyncio.sleep(0)
    half.cancel()
    assert await whole == 3


async def test_an_error_comes_out_as_itself_and_spares_the_process(painter):
    pid, painter.hung_seconds = painter.pid, 60
    with pytest.raises(ValueError, match="no theme 'neon'"):
        await painter.run(board(1, "neon"))
    assert (await paints(painter, 2), painter.pid) == (True, pid)


async def test_a_long_line_is_not_taken_for_a_hang(painter):
    pid, painter.hung_seconds = (await started(painter)).pid, 1
    await asyncio.gather(*(painter.run(time.sleep, 0.02) for _ in range(60)))
    assert painter.pid == pid


async def test_a_hung_painter_is_replaced_and_its_board_painted_anyway(painter):
    painter.hung_seconds = painter.respite_seconds = 0.05
    hung = await started(painter)
    hung.suspend()
    assert await paints(painter, 1)
    await started(painter, hung.pid)
    assert not hung.is_running()


@pytest.mark.parametrize("first", ["print('Hello', flush=True)", "import time; time.sleep(60)"])
async def test_a_painter_that_chatters_or_hangs_at_its_start_holds_up_no_board(
    first, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text(first)
    monkeypatch.syspath_prepend(tmp_path)
    painter = Painter()
    painter.hung_seconds = 3600
    async with painter.in_own_process(os.getpid), asyncio.timeout(30):
        await (started(painter) if "print" in first else asyncio.sleep(0.2))
        assert await paints(painter, 1)


async def test_a_failed_warm_up_is_one_line_and_a_thread_stands_in(caplog):
    painter = Painter()
    async with painter.in_own_process(partial(int, "no number")), asyncio.timeout(30):
        while not caplog.messages:
            await asyncio.sleep(0.01)
        assert await painter.run(os.getpid) == os.getpid()
    assert "no number" in caplog.messages[0] and "\n" not in caplog.messages[0]


async def test_the_process_is_warmed_up_and_ends_with_its_block():
    painter = Painter()
    async with painter.in_own_process(warm_up):
        process = await started(painter)
        assert "render.board" in await painter.run(eval, "set(__import__('sys').modules)")
    assert not process.is_running()
    assert await paints(painter, 1)
