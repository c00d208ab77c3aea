"""Sending a server's daily post, once a day whatever happens."""

import hashlib
import logging
from datetime import date, timedelta

import aiohttp
import discord

from bot.play.services import Services
from bot.store.ranking.periods import day_of
from bot.store.servers.settings import Cause, Pause, Server
from bot.ui.core.ids import Route, action
from bot.ui.core.permissions import lacking
from bot.ui.core.posting import post
from bot.ui.dailies.post_screen import post_screen

log = logging.getLogger(__name__)

# Discord drops a repeated nonce for "a few minutes".
NONCE_SECONDS = 120
_BAD_REQUEST, _TOO_MANY_REQUESTS = 400, 429


async def send(client: discord.Client, services: Services, server_id: int) -> None:
    """Post in a server if it is still due: its turn may have come late, even after midnight."""
    today = services.today
    due, guild = await services.posts.due(server_id), client.get_guild(server_id)
    if not due or services.today != today or guild is None or guild.unavailable:
        return
    server = due[0]
    channel = guild.get_channel(server.channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        await _pause(services, server, Pause(Cause.DELETED))
        return
    if missing := lacking(channel.permissions_for(guild.me)):
        await _pause(services, server, Pause(Cause.LACKING, missing))
        return
    try:
        await _send_once(services, server, channel, today)
    except discord.NotFound:
        await _pause(services, server, Pause(Cause.DELETED))
        return
    except discord.Forbidden:
        await _pause(services, server, Pause(Cause.FORBIDDEN))
        return
    except discord.HTTPException as error:
        if error.status == _TOO_MANY_REQUESTS:
            _hold_all(services, error)
            return
        if error.status != _BAD_REQUEST:
            raise
        # The same post would be refused all day, and tomorrow's is another.
        log.error("Discord refused today's post for server %d: %s", server_id, error)
    await services.servers.posted(server_id, today)


async def _send_once(
    services: Services, server: Server, channel: discord.TextChannel, day: date
) -> None:
    """The attempt is noted first, so that a crash before the success is noted leaves a trace."""
    doubt = server.sending_since
    if doubt is not None and day_of(doubt) != day:
        doubt = None
    can_look = channel.permissions_for(channel.guild.me).read_message_history
    if doubt is not None and can_look:
        if await _arrived(channel, day, services.clock() - doubt):
            return
        doubt = None
    screen = await post_screen(await services.posts.write(server, day))
    if doubt is not None and services.clock() - doubt > NONCE_SECONDS:
        # With no way to look, only the nonce could have ruled out a second post.
        log.warning("Can't tell whether server %d got today's post; not sent again.", server.id)
        return
    await services.servers.sending(server.id, doubt or services.clock())
    nonce = hashlib.sha256(f"{server.id} {day}".encode()).hexdigest()[:25]
    try:
        await post(channel, screen, nonce)
    except (discord.HTTPException, aiohttp.ClientConnectorError) as error:
        if not can_look and not isinstance(error, discord.DiscordServerError):
            await services.servers.sending(server.id, doubt)  # refused or never sent: no new doubt
        raise


async def _arrived(channel: discord.TextChannel, day: date, seconds_ago: float) -> bool:
    mark = action(Route.POST, 1, day).id
    began = discord.utils.utcnow() - timedelta(seconds=seconds_ago + 60)
    async for message in channel.history(after=began, limit=500):
        buttons = (item for row in message.components for item in getattr(row, "children", ()))
        if message.author == channel.guild.me and any(item.custom_id == mark for item in buttons):
            return True
    return False


async def _pause(services: Services, server: Server, why: Pause) -> None:
    log.info("Paused the daily post of server %d: %s", server.id, why.cause)
    await services.servers.pause(server, why)


def _hold_all(services: Services, error: discord.HTTPException) -> None:
    """discord.py has given up: the limit outlasted its retries, or the address is banned."""
    asked = error.response.headers.get("Retry-After", "")
    if seconds := services.posts.hold(int(asked) if asked.isdecimal() else 0):
        log.warning("Discord is limiting the bot's requests. Daily posts wait %d s.", seconds)
