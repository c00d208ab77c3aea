"""What the bot must be allowed in a channel, and the link that asks for it."""

from collections.abc import Iterable

import discord

from bot.pages.request import Declined
from bot.words.saying import say, translatable

# Discord's own names for them, so a translation should be the one that its settings show.
_NEEDED = {
    "view_channel": translatable("View Channel"),
    "send_messages": translatable("Send Messages"),
    "send_messages_in_threads": translatable("Send Messages in Threads"),
    "embed_links": translatable("Embed Links"),
    "attach_files": translatable("Attach Files"),
}
# History is not needed, but lets the bot see whether a post went out just before a crash.
INVITE_PERMISSIONS = discord.Permissions(read_message_history=True, **dict.fromkeys(_NEEDED, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)


def roles_link(application_id: int, server_id: int) -> str:
    """Make an invitation that also asks for Manage Roles, for a server that uses roles."""
    permissions = INVITE_PERMISSIONS | discord.Permissions(manage_roles=True)
    return discord.utils.oauth_url(
        application_id,
        permissions=permissions,
        guild=discord.Object(server_id),
        disable_guild_select=True,
    )


def lacking(granted: discord.Permissions, thread: bool = False) -> tuple[str, ...]:
    """List the permissions that the bot lacks to post in a channel, by discord.py's names."""
    unused = "send_messages" if thread else "send_messages_in_threads"
    return tuple(flag for flag in _NEEDED if flag != unused and not getattr(granted, flag))


def is_hidden(channel: discord.abc.GuildChannel) -> bool:
    """Tell whether Discord withholds a channel's name and permissions, as the bot can't view it.

    discord.py drops the flag that says so. The name counts too, as the rest may be out of date.
    """
    can_view = channel.permissions_for(channel.guild.me).view_channel
    return not can_view or channel.name == "___hidden___"


def may_post(interaction: discord.Interaction) -> bool:
    """Tell whether the bot can post with its own token in an interaction's channel."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    thread = isinstance(interaction.channel, discord.Thread)
    member = interaction.client.get_guild(interaction.guild_id) is not None
    return member and not lacking(interaction.app_permissions, thread)


def permission_names(flags: Iterable[str]) -> str:
    return ", ".join(say(_NEEDED[flag]) for flag in flags)


def missing_permissions(granted: discord.Permissions, thread: bool = False) -> str:
    """Name the permissions that the bot lacks to post in a channel, in the reader's language."""
    return permission_names(lacking(granted, thread))


def need_to_post_in(channel: discord.abc.GuildChannel) -> None:
    if missing := missing_permissions(channel.permissions_for(channel.guild.me)):
        raise Declined(
            say(
                "I can't post in {channel}. Give me these permissions there first: {missing}.",
                channel=channel.mention,
                missing=missing,
            )
        )
