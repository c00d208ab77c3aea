"""What the bot must be allowed in a channel, and the link that asks for it."""

from collections.abc import Iterable

import discord

from bot.ui.core.errors import Declined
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
    """Adds Manage Roles, which only a server that has chosen a role is asked for."""
    permissions = INVITE_PERMISSIONS | discord.Permissions(manage_roles=True)
    return discord.utils.oauth_url(
        application_id,
        permissions=permissions,
        guild=discord.Object(server_id),
        disable_guild_select=True,
    )


def lacking(granted: discord.Permissions, thread: bool = False) -> tuple[str, ...]:
    """What the bot lacks to post in a channel, by discord.py's names for the flags."""
    unused = "send_messages" if thread else "send_messages_in_threads"
    return tuple(flag for flag in _NEEDED if flag != unused and not getattr(granted, flag))


def may_post(interaction: discord.Interaction) -> bool:
    """Whether the bot can post by itself where this came from, as far as Discord tells."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    thread = isinstance(interaction.channel, discord.Thread)
    member = interaction.client.get_guild(interaction.guild_id) is not None
    return member and not lacking(interaction.app_permissions, thread)


def permission_names(flags: Iterable[str]) -> str:
    return ", ".join(say(_NEEDED[flag]) for flag in flags)


def missing_permissions(granted: discord.Permissions, thread: bool = False) -> str:
    """The same, in the reader's words."""
    return permission_names(lacking(granted, thread))


def need_to_post_in(channel: discord.abc.GuildChannel) -> None:
    if missing := missing_permissions(channel.permissions_for(channel.guild.me)):
        raise Declined(
            say(
                "I can't post in {channel}. Grant me these there first: {missing}.",
                channel=channel.mention,
                missing=missing,
            )
        )
