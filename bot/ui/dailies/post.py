"""Sending a server's daily post, once a day whatever happens."""

import logging
from functools import partial

import discord

from bot.play.services import Services
from bot.store.ranking.periods import day_of
from bot.store.servers.settings import Pause
from bot.ui.core.ids import Route, action
from bot.ui.core.once import OnePost, Went, post_once
from bot.ui.core.screen import Screen
from bot.ui.dailies.post_screen import post_screen

log = logging.getLogger(__name__)


async def send(client: discord.Client, services: Services, server_id: int) -> None:
    """Post in a server if it is still due: its turn may have come late, even after midnight."""
    today = services.today
    due = await services.posts.due(server_id)
    if not due or services.today != today:
        return
    server, doubt = due[0], due[0].sending_since

    async def write() -> Screen:
        post = await services.posts.write(server, today)
        return await post_screen(post, client.get_guild(server_id), services.workers)

    one = OnePost(
        server_id,
        server.channel_id or 0,
        str(today),
        action(Route.POST, 1, today),
        doubt if doubt is not None and day_of(doubt) == today else None,
        write,
        partial(services.servers.sending, server_id),
    )
    went = await post_once(client, services, one)
    if isinstance(went, Pause):
        log.info("Paused the daily post of server %d: %s", server_id, went.cause)
        await services.servers.pause(server, went)
    elif went is Went.DONE:
        await services.servers.posted(server_id, today)
