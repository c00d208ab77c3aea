"""A post that goes out once, even if the bot crashes while sending it."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

import aiohttp
import discord

from bot.facts.servers import Cause, Pause
from bot.pages.actions import Action
from bot.play.services import Services
from bot.ui.core.ids import id_of
from bot.ui.core.message import Message
from bot.ui.core.permissions import lacking
from bot.ui.core.posting import post
from bot.ui.core.sent import has_button

log = logging.getLogger(__name__)

# Discord drops a repeated nonce for "a few minutes".
NONCE_SECONDS = 120
_BAD_REQUEST, _TOO_MANY_REQUESTS = 400, 429


class OnePost(NamedTuple):
    server_id: int
    channel_id: int
    name: str  # tells it from the server's other posts
    mark: Action  # of a button that no other message has
    sending_since: float | None  # an earlier try began then, and may or may not have arrived
    write: Callable[[], Awaitable[Message]]
    note_sending: Callable[[float | None], Awaitable[None]]
    note_arrived: Callable[[int], Awaitable[None]] | None = None  # is given the message's id


class Delivery(Enum):
    DONE = auto()  # it arrived, or must not be tried again
    LATER = auto()


async def post_once(client: discord.Client, services: Services, one: OnePost) -> Delivery | Pause:
    """Send a post unless it has arrived already. Returns a Pause if the channel can't take it."""
    guild = client.get_guild(one.server_id)
    if guild is None or guild.unavailable:
        return Delivery.LATER
    channel = guild.get_channel(one.channel_id)
    if not isinstance(channel, discord.TextChannel):
        return Pause(Cause.DELETED)
    if missing := lacking(channel.permissions_for(guild.me)):
        return Pause(Cause.LACKING, missing)
    try:
        message_id = await _send(services, one, channel)
        if message_id and one.note_arrived:
            await one.note_arrived(message_id)
    except discord.NotFound:
        return Pause(Cause.DELETED)
    except discord.Forbidden:
        return Pause(Cause.FORBIDDEN)
    except discord.HTTPException as error:
        if error.status == _TOO_MANY_REQUESTS:
            hold_all(services, error)
            return Delivery.LATER
        if error.status != _BAD_REQUEST:
            raise
        # The same post would be refused every time.
        log.error("Discord refused a post (%s) for server %d: %s", one.name, one.server_id, error)
    return Delivery.DONE


async def _send(services: Services, one: OnePost, channel: discord.TextChannel) -> int | None:
    """Store the attempt and then post, so that a crash in between leaves a trace.

    Returns the message's id, if it is known.
    """
    doubt = one.sending_since
    can_look = channel.permissions_for(channel.guild.me).read_message_history
    if doubt is not None and can_look:
        if message_id := await _find(channel, id_of(one.mark), services.clock() - doubt):
            return message_id
        doubt = None
    message = await one.write()
    if doubt is not None and services.clock() - doubt > NONCE_SECONDS:
        # With no way to look, only the nonce could have ruled out a second post.
        log.warning(
            "Can't tell whether server %d got a post (%s); not sent again.", one.server_id, one.name
        )
        return None
    await one.note_sending(doubt or services.clock())
    nonce = hashlib.sha256(f"{one.server_id} {one.name}".encode()).hexdigest()[:25]
    try:
        return await post(channel, message, nonce)
    except (discord.HTTPException, aiohttp.ClientConnectorError) as error:
        if not can_look and not isinstance(error, discord.DiscordServerError):
            await one.note_sending(doubt)  # refused or never sent: no new doubt
        raise


async def _find(channel: discord.TextChannel, mark: str, seconds_ago: float) -> int | None:
    began = discord.utils.utcnow() - timedelta(seconds=seconds_ago + 60)
    async for message in channel.history(after=began, limit=500):
        if message.author == channel.guild.me and has_button(message, mark):
            return message.id
    return None


def hold_all(services: Services, error: discord.HTTPException) -> None:
    """Delay all posts and their edits, after a rate limit that outlasted discord.py's retries."""
    asked = error.response.headers.get("Retry-After", "")
    if seconds := services.posts.hold(int(asked) if asked.isdecimal() else 0):
        log.warning(
            "Discord is limiting the bot's requests. Daily posts wait %d s, as do events'.", seconds
        )
