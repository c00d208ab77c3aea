"""Connecting to Discord, and saying in one line why that failed."""

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

import aiohttp
import discord
from yarl import URL

from bot.config import Settings
from bot.proxy import Connector, proxy_for
from bot.ui.core import library

if TYPE_CHECKING:
    from bot.ui.client import KlondikeBot

# Time for discord.py to wait out a rate limit on logging in.
LOGIN_SECONDS = 120
GATEWAY_SECONDS = 30
DRAIN_SECONDS = 20

_log = logging.getLogger(__name__)
REJECTED = (
    "Discord rejected DISCORD_TOKEN. Copy a new one from the developer portal: Bot, Reset Token."
)


class ConnectionFailed(Exception):
    """Its text is one line for the host."""


def is_connected(bot: discord.AutoShardedClient) -> bool:
    shards = bot.shards.values()
    return len(shards) == bot.shard_count and not any(shard.is_closed() for shard in shards)


def use_network(client: discord.Client, settings: Settings) -> None:
    """Point a client at the host's API address and proxy. Call this before logging in."""
    if settings.api_url:
        library.use_api(settings.api_url)
    library.use_connector(client, Connector(settings))


async def stay_connected(
    bot: "KlondikeBot", settings: Settings, stop: asyncio.Event, announce: Callable[[str], None]
) -> None:
    """Serve until `stop` is set, then finish what is in flight. Raises ConnectionFailed."""
    use_network(bot, settings)
    async with bot:
        serving = asyncio.create_task(_serve(bot, settings, announce))
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
            if stop.is_set():
                _log.info("Stopping, with %d interactions in flight.", bot.in_flight)
            await asyncio.wait_for(bot.drain(), DRAIN_SECONDS)
        except TimeoutError:
            _log.warning("%d interactions did not finish in time.", bot.in_flight)
        finally:
            for task in (serving, stopping):
                task.cancel()
            # discord.py swallows a cancellation that meets a reconnect, but ends once closed.
            await bot.close()
            await asyncio.wait([serving, stopping])
    if not serving.cancelled():
        serving.result()


async def _serve(bot: "KlondikeBot", settings: Settings, announce: Callable[[str], None]) -> None:
    address = library.api_address()
    try:
        async with asyncio.timeout(LOGIN_SECONDS):
            await bot.login(settings.required_token())
            address = await _plan_shards(bot, settings)
        # discord.py would try a wrong gateway address for ever.
        async with asyncio.timeout(GATEWAY_SECONDS):
            await library.try_gateway(bot, address)
        announce(f"Logged in as {bot.user}. Add the bot to a server with {bot.invite_link}")
        await bot.connect()
    except discord.LoginFailure:
        raise ConnectionFailed(REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the gateway with code {error.code}."
        if error.code in (4010, 4011):
            closed += " It wants other shards: leave KLONDIKE_SHARDS out."
        raise ConnectionFailed(REJECTED if error.code == 4004 else closed) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        said = _one_line(error.__cause__ or error)
        raise ConnectionFailed(f"Discord at {place(address, settings)} answered {said}") from None
    except (aiohttp.ClientError, OSError) as error:
        why = _one_line(getattr(error, "message", error)) or "no answer"
        raise ConnectionFailed(
            f"Can't reach Discord at {place(address, settings)}: {why}"
        ) from None


async def _plan_shards(bot: discord.AutoShardedClient, settings: Settings) -> URL:
    """Settle the shard count here, because discord.py then keeps to our gateway address."""
    advice = await library.gateway_advice(bot)
    bot.shard_count = shards = settings.shards or advice.shards
    if advice.logins_left <= shards:
        raise ConnectionFailed(
            "Today's gateway logins are used up, and going on would make Discord reset the token. "
            f"Try again in {advice.reset_minutes} minutes."
        )
    address = URL(settings.gateway_url or advice.address)
    library.use_gateway(address)
    return address


def place(address: URL, settings: Settings) -> str:
    """Name an address and the way to it, without their passwords."""
    bare, proxy = address.with_user(None).with_query(None), proxy_for(address, settings)
    return f"{bare} through the proxy {proxy}" if proxy else str(bare)


def _one_line(error: object) -> str:
    return " ".join(str(error).split())[:200]
