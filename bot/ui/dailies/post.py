"""Sending a server's daily post, once a day whatever happens."""

import logging
from functools import partial

import discord

from bot.facts.clock import day_of
from bot.facts.servers import Pause
from bot.play.services import Services
from bot.ui.core.actions import PlayFromPost
from bot.ui.core.message import Message
from bot.ui.core.once import Delivery, OnePost, post_once
from bot.ui.dailies.post_message import podium_of, post_message, text_hash

log = logging.getLogger(__name__)


async def send(client: discord.Client, services: Services, server_id: int) -> None:
    """Post in a server if it is still due: its turn may have come late, even after midnight."""
    today = services.today
    due = await services.posts.due(server_id)
    if not due or services.today != today:
        return
    server, doubt = due[0], due[0].sending_since

    async def write() -> Message:
        post = await services.posts.write(server, today)
        message = post_message(post, client.get_guild(server_id))
        message.page.picture = await podium_of(post, services.workers)
        await services.live_posts.sending(server, post, text_hash(message))
        return message

    one = OnePost(
        server_id,
        server.channel_id or 0,
        str(today),
        PlayFromPost(1, today),
        doubt if doubt is not None and day_of(doubt) == today else None,
        write,
        partial(services.servers.sending, server_id),
        partial(services.live_posts.arrived, server_id, today),
    )
    delivery = await post_once(client, services, one)
    if isinstance(delivery, Pause):
        log.info("Paused the daily post of server %d: %s", server_id, delivery.cause)
        await services.servers.pause(server, delivery)
    elif delivery is Delivery.DONE:
        await services.servers.posted(server_id, today)
