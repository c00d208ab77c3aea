"""Editing a daily post whose text has changed."""

import logging

import discord

from bot.facts.posts import LivePost
from bot.play.services import Services
from bot.ui.core.language import for_everyone
from bot.ui.core.message import Message
from bot.ui.core.once import hold_all
from bot.ui.core.posting import TOO_MANY_EDITS
from bot.ui.dailies.post_message import post_message, text_hash

log = logging.getLogger(__name__)


async def update(client: discord.Client, services: Services, post_id: int) -> None:
    """Bring a post up to date, in the channel where it was sent."""
    posts = services.live_posts
    live = None if posts.held else await posts.get(post_id)
    if live is None:
        return
    channel = client.get_channel(live.channel_id)
    # Refused requests count towards a ban, so none is sent that is sure to fail.
    if not isinstance(channel, discord.TextChannel) or not _may_edit_in(channel):
        await posts.put_off(live)
        return
    post = await services.posts.rewrite(live)
    async with for_everyone(client, services, live.server_id):
        message = post_message(post, channel.guild)
    # The picture is never painted again, so it goes if it names someone who must not be named.
    keeps_picture = live.pictured <= post.named_yesterday
    pictured = live.pictured if keeps_picture else frozenset()
    after = live._replace(shown=text_hash(message), pictured=pictured)
    if after == live:
        await posts.shows(live, post, edited=False)
        return
    await posts.editing(live)
    try:
        await _edit(channel.get_partial_message(live.message_id), message, keeps_picture)
    except discord.HTTPException as error:
        await _refused(services, live, error)
    else:
        await posts.shows(after, post, edited=True)


def _may_edit_in(channel: discord.TextChannel) -> bool:
    granted = channel.permissions_for(channel.guild.me)
    return granted.view_channel and granted.embed_links


async def _edit(sent: discord.PartialMessage, message: Message, keeps_picture: bool) -> None:
    parts = message.as_edit()
    if keeps_picture:
        del parts["attachments"]  # with no list, Discord leaves the files as they are
    await sent.edit(**parts, allowed_mentions=discord.AllowedMentions.none())


async def _refused(services: Services, live: LivePost, error: discord.HTTPException) -> None:
    posts = services.live_posts
    if error.code == TOO_MANY_EDITS:
        # Discord doesn't say whether this limit is the channel's or the bot's.
        posts.hold()
    elif error.status == 429:
        hold_all(services, error)
        return
    elif error.status >= 500:
        raise error
    log.info("Could not edit the daily post of server %d: %s", live.server_id, error)
    # Whoever deleted a post does not want it back.
    await (posts.drop if error.status == 404 else posts.put_off)(live)
