"""Whether the table's public address leads to this bot, for a page and for a socket."""

import asyncio

import aiohttp
import discord
from yarl import URL

from bot.cli.report import Fault
from bot.config import Settings
from bot.proxy import Connector
from bot.ui.connection import place
from bot.web.messages import PROTOCOL
from bot.web.server import APPLICATION_HEADER


async def check_table(client: discord.Client, settings: Settings, seconds: float) -> str:
    address = URL(f"{settings.web_url}/")
    route = f"lead to {settings.web_host} port {settings.web_port}"
    mend = f"Start the bot if it is not running, and make that address {route}."
    async with aiohttp.ClientSession(connector=Connector(settings)) as session:
        try:
            async with (
                asyncio.timeout(seconds),
                session.get(address, allow_redirects=False) as page,
            ):
                status, owner = page.status, page.headers.get(APPLICATION_HEADER)
        except aiohttp.ClientSSLError as error:
            raise Fault(f"{address} has no valid certificate: {error}. Mend its HTTPS.") from None
        except (aiohttp.ClientError, OSError) as error:
            way = place(address, settings)
            raise Fault(f"Can't reach {way}: {_why(error)}. {mend}") from None
        if 300 <= status < 400:
            raise Fault(f"{address} redirects. Set KLONDIKE_WEB_URL to the table's own address.")
        if status != 200 or owner is None:
            raise Fault(f"{address} answers with status {status}, but not as the table. {mend}")
        if not owner:
            raise Fault(f"The bot at {address} has not logged in yet. Try again in a moment.")
        if owner != str(client.application_id):
            raise Fault(f"{address} is the table of another bot. Make that address {route}.")
        try:
            async with asyncio.timeout(seconds):
                await _greet(session, address)
        except (aiohttp.ClientError, OSError, TypeError, ValueError) as error:
            mend = "Make the proxy in front of it pass WebSockets on (the Upgrade header)."
            if getattr(error, "status", None) == 403:
                mend = (
                    "Restart the bot if KLONDIKE_WEB_URL has changed, and make the proxy in front "
                    "of it pass on WebSockets and the Origin header."
                )
            raise Fault(f"{address} opens, but its socket fails: {_why(error)}. {mend}") from None
    return f"{address} is this bot's table, and its socket answers."


async def _greet(session: aiohttp.ClientSession, address: URL) -> None:
    """Greet the socket as a page that is signed out, and wait to be told so."""
    async with session.ws_connect(address / "socket", origin=str(address.origin())) as socket:
        await socket.send_json({"protocol": PROTOCOL, "token": "signed-out"})
        if "refusal" not in await socket.receive_json():
            raise ValueError


def _why(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientResponseError):
        return f"status {error.status}"
    if isinstance(error, TypeError | ValueError):
        return "the table's answer did not come through"
    return str(error) or "no answer in time"
