"""Posting a daily's or the puzzles' result, from either screen, once in each server or DM."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.pages.actions import Share, Sharing
from bot.pages.handlers import HANDLERS
from bot.pages.page import Button, Page, notice
from bot.pages.request import Declined
from bot.play.accounts.players import Caller
from bot.play.allowances import Cost
from bot.play.services import Services
from bot.play.shares import Shares
from bot.ui.core.message import Message
from bot.ui.core.permissions import lacking
from bot.ui.core.posting import UNREACHABLE, post
from bot.ui.request import ChatRequest
from bot.ui.table import DISCORD_SECONDS
from bot.words.saying import as_code, say


async def share(request: ChatRequest, action: Sharing) -> Page | Message:
    """Answer with the result for everyone to see, or with a pointer to its post."""
    services, who, interaction = request.services, request.who, request.interaction
    page = await HANDLERS[type(action)](request, action)
    posts, result_id = _result_of(services, action)
    lock, task = posts.lock(result_id), asyncio.current_task()
    assert task is not None
    await lock.acquire()
    # The answer is sent after this returns, and each interaction has a task of its own.
    task.add_done_callback(lambda _: lock.release())
    place_id, in_dm = interaction.guild_id or who.channel_id, interaction.context.dm_channel
    earlier = await posts.shared_at(result_id, place_id)
    if earlier and (
        pointer := await _pointer(interaction.client, action, interaction.guild_id, *earlier, in_dm)
    ):
        return pointer
    services.allowances.take(who.id, Cost.SHARE)
    note = partial(posts.note_shared, result_id, place_id, who.channel_id)
    return Message(page, on_sent=note)


async def publish(
    client: discord.Client, services: Services, who: Caller, action: Sharing, page: Page
) -> Page:
    """Post a result where its player got their link to the table, and return their answer.

    Raises Declined.
    """
    (posts, result_id), server_id = _result_of(services, action), who.server_id or 0
    is_daily = isinstance(action, Share)
    with suppress(*UNREACHABLE):
        async with asyncio.timeout(DISCORD_SECONDS), posts.lock(result_id):
            earlier = await posts.shared_at(result_id, server_id)
            if earlier and (pointer := await _pointer(client, action, server_id, *earlier)):
                return pointer
            if channel := await _open_channel(client, services, who):
                services.allowances.take(who.id, Cost.SHARE)
                # A try that ran out of time may have arrived, so the next one repeats its nonce.
                after = earlier[1] if earlier else server_id
                nonce = f"{result_id:x}{'-' if is_daily else '+'}{after:x}"
                message_id = await post(channel, Message(page), nonce)
                await posts.note_shared(result_id, server_id, who.channel_id, message_id)
                return notice(
                    say("I posted your result in the Discord channel where you opened the table.")
                )
    raise Declined(
        say(
            "I can't post for you in the channel where you got your link. "
            "In Discord, `/solitaire daily` shows your result with a Share button."
        )
        if is_daily
        else say(
            "I can't post for you in the channel where you got your link. "
            "In Discord, `/solitaire puzzle` shows your result with a Share button."
        )
    )


def _result_of(services: Services, action: Sharing) -> tuple[Shares, int]:
    """Give the service that knows where a result has been posted, and the result's id in it."""
    if isinstance(action, Share):
        return services.daily_shares, action.game_id
    return services.puzzle_shares, action.set_id


async def _open_channel(
    client: discord.Client, services: Services, who: Caller
) -> discord.abc.Messageable | None:
    """Find the channel of a table's link, if both the bot and the player may post there.

    A sign-in lasts for weeks, so the player's right is checked again.
    """
    guild = client.get_guild(who.server_id or 0)
    channel = guild.get_channel_or_thread(who.channel_id) if guild else None
    # Permissions don't say who is still in a private thread.
    is_shut = isinstance(channel, discord.Thread) and (channel.is_private() or channel.locked)
    if not isinstance(channel, discord.abc.Messageable) or is_shut:
        return None
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    if await services.public_channels.instead_of(who.server_id, parent_id or channel.id):
        raise Declined(
            say(
                "Results can't be shared in the channel where you got your link. "
                "Use `/solitaire table` in a channel that has public boards."
            )
        )
    theirs = channel.permissions_for(await channel.guild.fetch_member(who.id))
    may_send = theirs.send_messages_in_threads if parent_id else theirs.send_messages
    lacks = lacking(channel.permissions_for(channel.guild.me), bool(parent_id))
    return channel if theirs.view_channel and may_send and not lacks else None


async def _pointer(
    client: discord.Client,
    action: Sharing,
    server_id: int | None,
    channel_id: int,
    message_id: int,
    in_dm: bool = False,
) -> Page | None:
    """Point to a result's post, unless Discord or its player says that it is gone."""
    if action.consent == message_id:
        return None
    messages = client.get_partial_messageable(channel_id, guild_id=server_id)
    message = messages.get_partial_message(message_id)
    page = Page(say("You have already shared this result:"), [as_code(message.jump_url)])
    guild = client.get_guild(server_id or 0)
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    # Refused requests count towards a ban, so the bot looks only where it may.
    if in_dm or (channel and channel.permissions_for(channel.guild.me).read_message_history):
        try:
            await message.fetch()
            return page
        except discord.NotFound:
            return None
        except UNREACHABLE:
            pass
    page.lines.append(say("If that post has been deleted, you can share it again."))
    page.buttons = [[Button(say("Share again"), replace(action, consent=message_id))]]
    return page
