"""Serving an aiohttp application on the host's chosen address."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.config import ConfigError


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, setting: str
) -> AsyncIterator[None]:
    """Raises ConfigError, naming `setting`_PORT and _HOST, if the address can't be listened on."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            raise ConfigError(
                f"Can't listen on {host} port {port}: "
                f"{os.strerror(number) if number > 0 else error}. "
                f"Change {setting}_PORT or {setting}_HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()
