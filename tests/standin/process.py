"""The real `klondike run` as a subprocess, with nowhere to go but the stand-in."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from bot.config import NAMES
from tests import children
from tests.standin.server import TOKEN

ROOT = Path(__file__).parents[2]
RUN = (sys.executable, "-m", "tests.on_demand", "run")


class BotProcess:
    """Runs in `folder`, which holds its database and its log. It can be started again.

    `settings` are environment variables; None leaves one out. `async with` starts it and waits.
    """

    def __init__(
        self,
        discord,
        folder,
        command=RUN,
        **settings,
    ):
        self.discord, self.folder, self.command = discord, Path(folder), command
        self.settings = {"DISCORD_TOKEN": TOKEN} | settings
        self.database = self.folder / (settings.get("KLONDIKE_DB") or "klondike.db")
        self._log = self.folder / f"bot-{id(self):x}.log"
        self._process = None

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.kill()
            raise

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def output(self):
        """All that it has printed and logged."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def launch(self):
        """Start it, and wait for nothing."""
        assert not self.running
        environment = {
            name: value
            for name, value in os.environ.items()
            if name == "KLONDIKE_FAST" or name.upper() not in NAMES
        }
        environment |= {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
        environment |= {name: str(v) for name, v in self.settings.items() if v is not None}
        # Last, so that neither a setting nor a .env can point the bot elsewhere.
        environment["KLONDIKE_API_URL"] = self.discord.api_url
        environment["KLONDIKE_GATEWAY_URL"] = self.discord.gateway_url
        self._process = self.spawn(environment, self._log)
        return self

    def spawn(self, environment, log):
        with log.open("ab") as file:
            return children.start(
                self.command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )

    async def start(self, timeout=60):
        """Start it, and wait until every shard is connected."""
        gateway = self.discord.gateway
        gateway.sessions.clear()
        self.launch()
        with suppress(TimeoutError):
            await self.discord.until(lambda: gateway.connected or not self.running, timeout)
        assert self.running and gateway.connected, f"The bot did not connect:\n{self.output}"
        return self

    def send_signal(self, number):
        self._process.send_signal(number)

    async def exit_code(self, timeout=60):
        """Wait for it to end by itself."""
        try:
            await self.discord.until(lambda: not self.running, timeout)
        except (TimeoutError, asyncio.CancelledError) as error:
            error.add_note(f"The bot did not exit:\n{self.output}")
            await self.kill()
            raise
        return self._process.returncode

    async def stop(self):
        """SIGTERM, and the exit code."""
        self._process.terminate()
        return await self.exit_code()

    async def kill(self):
        """kill -9. Its workers must end by themselves."""
        if self.running:
            self._process.kill()
            await self.discord.until(lambda: not self.running)
