"""What the bot may do in one channel, worked out without the gateway's cache."""

import discord

from bot.cli.report import Fault
from bot.ui.core.permissions import missing_permissions


async def check_channel(client: discord.Client, channel_id: int) -> str:
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.NotFound:
        raise Fault(
            "Discord has no channel with that id. Right-click the channel, choose Copy Link, and "
            "give that to --channel."
        ) from None
    except discord.Forbidden:
        raise Fault(
            "The bot can't see that channel. Add the bot to the server, and give it View Channel "
            "there. In a private thread, mention the bot to add it."
        ) from None
    if isinstance(channel, discord.abc.PrivateChannel):
        raise Fault("That is a direct message. Give a channel of a server.")
    name = f"#{channel.name}"
    if not isinstance(channel, discord.abc.Messageable):
        raise Fault(f"{name} holds no messages of its own. Give a text channel or a thread.")
    assert client.user is not None
    # Only a server that was fetched knows its roles, and a thread has its parent's permissions.
    server = await client.fetch_guild(channel.guild.id)
    me = await server.fetch_member(client.user.id)
    thread = channel if isinstance(channel, discord.Thread) else None
    source = await server.fetch_channel(thread.parent_id if thread else channel.id)
    assert not isinstance(source, discord.Thread)
    # A text channel's own method takes Attach Files away with Send Messages, even for a thread.
    granted = discord.abc.GuildChannel.permissions_for(source, me)
    if missing := missing_permissions(granted, thread is not None):
        if me.is_timed_out():
            raise Fault("The bot is timed out in that server. Remove its timeout.")
        raise Fault(f"Give the bot these permissions in #{source.name}: {missing}.")
    if thread and thread.locked and not granted.manage_threads:
        raise Fault(f"The thread {name} is locked. Unlock it, or give another channel.")
    if granted.read_message_history:
        return f"The bot has every permission that it needs in {name}."
    return (
        f"The bot can post in {name}. Give it Read Message History, or a crash may repeat a post."
    )
