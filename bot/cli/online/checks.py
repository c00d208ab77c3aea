"""Running the online checks in order, each with a time limit."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
import discord

from bot.cli.online import application
from bot.cli.online.channel import check_channel
from bot.cli.online.commands import check_commands
from bot.cli.online.posts import Posts
from bot.cli.online.samples import make_samples
from bot.cli.online.table import check_table
from bot.cli.report import REINSTALL, Fault, Report
from bot.config import Settings
from bot.play.accounts.privacy import Host
from bot.play.services import Services
from bot.signals import stop_on_signals
from bot.store.database import Database
from bot.ui import connection
from bot.ui.core import library
from bot.workers.pool import Workers

CALL_SECONDS = 20.0
_DRAWING_SECONDS = 120


async def check_online(settings: Settings, channel_id: int | None, report: Report) -> None:
    """Run the checks until they end or a signal comes. Either way, the samples are deleted."""
    stop = stop_on_signals()
    library.quiet_about_voice()
    # Not the bot's own client, which would register the commands as it logs in.
    client = discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    )
    connection.use_network(client, settings)
    async with client, _scratch_services(settings) as services:
        checks = _Checks(client, services, settings, report)
        running = asyncio.create_task(checks.run(channel_id))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if running.cancel():
            report.fault("stopped", "The checks were interrupted. Run the command again.")
            await asyncio.wait([running])
        if checks.posts.begun:
            await checks.check("clean-up", checks.posts.delete_all(), seconds=None)


class _Checks:
    def __init__(
        self, client: discord.Client, services: Services, settings: Settings, report: Report
    ) -> None:
        self._client, self._services = client, services
        self._settings, self._report = settings, report
        self.posts = Posts(client, CALL_SECONDS)

    async def run(self, channel_id: int | None) -> None:
        client, settings, check = self._client, self._settings, self._call
        if not await check("token", application.log_in(client, settings)):
            self._report.add("note", "online", "The other checks need a login, so none was made.")
            return
        await check("endpoint", application.check_endpoint(client))
        await check("install", application.check_install(client))
        await check("commands", check_commands(client, self._services))
        await check("logins", application.check_logins(client, settings))
        if settings.web_url:
            # It has limits of its own, so that it can say which step got no answer.
            await self.check("address", check_table(client, settings, CALL_SECONDS), seconds=None)
        if channel_id is None:
            self._report.add("note", "channel", "Add --channel ID to try posting in a channel.")
        elif await check("channel", check_channel(client, channel_id)):
            await self._post_samples(channel_id)
        else:
            self._report.add("note", "samples", "None was posted, because of the fault above.")

    async def check(self, name: str, found: Awaitable[str], seconds: float | None) -> bool:
        """Print a check's line, and return whether it passed."""
        try:
            async with asyncio.timeout(seconds):
                self._report.add("ok", name, await found)
        except Exception as error:
            self._report.fault(name, _explain(error, self._settings))
            return False
        return True

    async def _call(self, name: str, found: Awaitable[str]) -> bool:
        return await self.check(name, found, CALL_SECONDS)

    async def _post_samples(self, channel_id: int) -> None:
        try:
            async with asyncio.timeout(_DRAWING_SECONDS):
                samples = await make_samples(self._services)
        except Exception as error:
            self._report.fault("samples", f"They could not be made: {error!r}. {REINSTALL}")
            return
        for name, what, message in samples:
            await self.check(name, self.posts.send(channel_id, what, message), seconds=None)


@asynccontextmanager
async def _scratch_services(settings: Settings) -> AsyncIterator[Services]:
    """Build the bot's services on an empty database, which is deleted afterwards."""
    async with AsyncExitStack() as opened:
        folder = opened.enter_context(tempfile.TemporaryDirectory())
        db = await Database.open(Path(folder, "samples.db"))
        opened.push_async_callback(db.close)
        workers = Workers(1)
        opened.push_async_callback(workers.close)
        yield Services(db, workers, host=Host(table_url=settings.web_url))


def _explain(error: Exception, settings: Settings) -> str:
    place = connection.place(library.api_address(), settings)
    if isinstance(error, Fault):
        return str(error)
    if isinstance(error, discord.HTTPException):
        mend = "Please report this line as a bug."
        if error.status >= 500 or error.status == 429:
            mend = "Discord is busy, or is turning this machine away. Try again later."
        elif error.code == 0:
            mend = "Check KLONDIKE_API_URL and any proxy."
        elif error.status == 403:
            mend = "Check the bot's permissions there, and the server's AutoMod rules."
        return f"Discord at {place} answered {error}. {mend}"
    if isinstance(error, aiohttp.ClientError | OSError):
        why = str(getattr(error, "message", error)) or "no answer in time"
        return f"Can't reach Discord at {place}: {why}. Check the network and any proxy."
    # Its text only: the repr of an error may quote a request's headers.
    return (
        f"The answer from {place} can't be read ({type(error).__name__}: {error}). "
        "Check KLONDIKE_API_URL and any proxy, or report this line as a bug."
    )
