"""Tests in one file share a bot process, and each brings players and a server of its own."""

import sys

import pytest
import pytest_asyncio

from tests.faults.scene import SMALL
from tests.standin import StandIn

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]  # signals and prlimit


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    from tests.faults.forked import ForkedBot  # Windows reads this file too, and can't fork

    folder = tmp_path_factory.mktemp("bot")
    async with StandIn() as discord, ForkedBot(discord, folder, **SMALL) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def bot(shared_bot):
    discord = shared_bot.discord
    if not shared_bot.running:
        await shared_bot.start()
    discord.violations.clear()
    yield shared_bot
    discord.mend()
    assert discord.violations == []


@pytest.fixture
def discord(bot):
    return bot.discord


@pytest_asyncio.fixture(loop_scope="module")
async def channel(discord):
    return discord.add_server().channel


@pytest.fixture
def ann(discord, channel):
    return discord.player("Ann", channel)


@pytest.fixture
def bob(discord, channel):
    return discord.player("Bob", channel)
