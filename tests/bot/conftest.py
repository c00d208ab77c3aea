import asyncio

import pytest
import simcord

from bot.store import database
from bot.ui.core import reply
from bot.workers.pool import Workers
from tests.standin.host import host  # noqa: F401
from tests.world import World


@pytest.fixture(scope="session")
def shared_workers():
    workers = Workers(1)
    yield workers
    asyncio.run(workers.close())


@pytest.fixture
async def world(tmp_path, shared_workers, monkeypatch):
    # A slow machine must not turn answers into deferrals; the tests of deferring set this back.
    monkeypatch.setattr(reply, "DEFER_AFTER", 600)
    # simcord's clock stands still until the bot is idle, so writes that wait on it never end.
    monkeypatch.setattr(database, "GATHER_SECONDS", 0)
    world = World(tmp_path / "klondike.db", shared_workers)
    world.env = simcord.Env(await world.new_bot(), settle_timeout=60)
    try:
        await world.env.start()
        world.guild, world.channel = world.server("Card Room")
        await world.env.settle()
        yield world
    finally:
        await world.env.shutdown()
        await world.db.close()
    world.env.raise_errors()
    assert "error" not in world.outcomes


@pytest.fixture
def alice(world):
    return world.person("alice")


@pytest.fixture
def bob(world):
    return world.person("bob")
