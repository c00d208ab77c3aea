import asyncio

import psutil
import pytest

from bot.pictures import painter as module
from bot.pictures.board import Order, paint
from bot.pictures.painter import Painter
from engine import Position, Rules, numbered_deck
from tests.render.samples import unpacked


def order(number, theme=None):
    return Order(Position.deal(numbered_deck(number), Rules()), theme, playing=True)


async def started(painter, old=None):
    async with asyncio.timeout(30):
        while painter.pid in (None, old):
            await asyncio.sleep(0.01)
    return psutil.Process(painter.pid)


@pytest.fixture
async def painter(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    painter = Painter()
    async with painter.in_own_process():
        await started(painter)
        yield painter


async def test_each_order_gets_its_own_painting_though_one_is_cancelled(painter, monkeypatch):
    monkeypatch.setattr(module, "paint", None)  # so that no thread can stand in
    orders = [order(number, "dark") for number in range(1, 40)]
    dropped, *tasks = [asyncio.create_task(painter.paint(one)) for one in orders]
    await asyncio.sleep(0)
    dropped.cancel()
    for one, painting in zip(orders[1:], await asyncio.gather(*tasks), strict=True):
        expected = paint(one)
        assert (unpacked(painting.png), painting[1:]) == (unpacked(expected.png), expected[1:])
    assert "DISCORD_TOKEN" not in psutil.Process(painter.pid).environ()


async def test_an_error_comes_out_as_itself_and_spares_the_process(painter):
    pid = painter.pid
    with pytest.raises(ValueError, match="no theme 'neon'"):
        await painter.paint(order(1, "neon"))
    assert (await painter.paint(order(2)), painter.pid) == (paint(order(2)), pid)


async def test_a_hung_painter_is_replaced_and_its_board_painted_anyway(painter):
    painter.hung_seconds = painter.respite_seconds = 0.05
    hung = await started(painter)
    hung.suspend()
    assert await painter.paint(order(1)) == paint(order(1))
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
    async with painter.in_own_process(), asyncio.timeout(30):
        await (started(painter) if "print" in first else asyncio.sleep(0.2))
        assert await painter.paint(order(1)) == paint(order(1))


async def test_the_process_ends_with_its_block():
    painter = Painter()
    async with painter.in_own_process():
        process = await started(painter)
    assert not process.is_running()
    assert await painter.paint(order(1)) == paint(order(1))
