"""Messages sent with the bot's own token, which outlasts an interaction's 15 minutes."""

import logging
import secrets

import aiohttp
import discord

from bot.ui.core.message import Message
from bot.ui.core.uploads import with_file_if_allowed
from bot.words.saying import say

log = logging.getLogger(__name__)

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord raises when it fails."""
TOO_MANY_EDITS = 30046
"""Discord's error code for too many edits of messages that are over an hour old."""
_UNKNOWN_MESSAGE = 10008


class ChannelShut(Exception):
    """The channel is gone or closed to the bot, and trying again won't help."""


async def post(channel: discord.abc.Messageable, message: Message, nonce: str = "") -> int:
    """Send a new message and return its id. Discord drops a second one with the same nonce."""
    nonce = nonce or secrets.token_hex(8)
    sent = await with_file_if_allowed(
        message, lambda message: channel.send(**message.as_new(), nonce=nonce)
    )
    return sent.id


async def put(
    client: discord.Client, channel_id: int, message_id: int | None, message: Message, repost: bool
) -> int:
    """Edit the message, or post it anew if it is gone and `repost` allows. Returns its id."""
    channel = client.get_partial_messageable(channel_id)
    try:
        if message_id is not None:
            edit = channel.get_partial_message(message_id).edit
            try:
                await with_file_if_allowed(message, lambda message: edit(**message.as_edit()))
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_MESSAGE and repost:
                    again = say("The earlier message was deleted, so here it is again.")
                    message.page.lines.append(again)
                elif error.code != TOO_MANY_EDITS:
                    raise
            else:
                return message_id
        return await post(channel, message)
    except discord.HTTPException as error:
        if error.status in (400, 403, 404):
            log.info("Channel %d takes no more updates: %s", channel_id, error)
            raise ChannelShut from error
        raise
