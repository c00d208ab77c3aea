"""The whole bot in the test's own process, connected to the stand-in, with a clock to move."""

import asyncio

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.demo.standin import interactions, limits
from bot.ui.core import library
from tests.standin.server import StandIn
from tests.world import InProcess


class Host(InProcess):
    def __init__(self, discord, path, workers):
        super().__init__(path, workers)
        self.discord = discord

    async def __aenter__(self):
        library.use_api(self.discord.api_url)
        library.use_gateway(URL(self.discord.gateway_url))
        await self._start()
        return self

    async def __aexit__(self, *_):
        await self._stop()

    async def restart(self):
        """Nothing stays in memory."""
        await self._stop()
        await self._start()

    async def tick(self):
        await self.bot.timer.tick()

    async def settle(self):
        await self.discord.until(lambda: not (self.bot.in_flight or self.bot.timer._running), 120)

    async def _start(self):
        await self.new_bot()
        self.bot._connection.guild_ready_timeout = 0.05  # two seconds would be most of a restart
        self._running = asyncio.create_task(self.bot.start(self.discord.token))
        await self.discord.until(lambda: self._running.done() or self.bot.is_ready())
        assert not self._running.done(), self._running.exception()

    async def _stop(self):
        try:
            await self.bot.drain()
            await self.bot.close()
            await self._running
        finally:
            await self.db.close()


@pytest.fixture
async def host(tmp_path, shared_workers, monkeypatch):
    for owner, name in ((Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))  # to be put back afterwards
    for module in (interactions, limits):
        monkeypatch.setattr(module, "DEADLINE", 120)  # a busy machine is no fault of the bot's
    async with (
        StandIn(servers=2) as discord,
        Host(discord, tmp_path / "klondike.db", shared_workers) as host,
    ):
        yield host
