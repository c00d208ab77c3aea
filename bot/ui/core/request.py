"""One interaction, as the handlers see it."""

from dataclasses import dataclass

import discord

from bot.play.accounts.players import Caller
from bot.play.refusals import Refusal
from bot.play.services import Services

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
# History is not needed, but lets the bot see whether a post went out just before a crash.
INVITE_PERMISSIONS = discord.Permissions(read_message_history=True, **dict.fromkeys(_NEEDED, True))


def missing_permissions(granted: discord.Permissions, thread: bool = False) -> str:
    """The names of what the bot lacks to post in a channel."""
    unused = "send_messages" if thread else "send_messages_in_threads"
    return ", ".join(
        name for flag, name in _NEEDED.items() if flag != unused and not getattr(granted, flag)
    )


def caller(interaction: discord.Interaction, consent: int = 0) -> Caller:
    user = interaction.user
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    # A server can also install the commands without the bot.
    guest = guest or interaction.client.get_guild(interaction.guild_id or 0) is None
    granted = interaction.permissions
    return Caller(
        user.id,
        user.global_name or user.name,
        user.display_name,
        None if guest else interaction.guild_id,
        interaction.channel_id or 0,
        granted.manage_messages or granted.manage_guild or granted.administrator,
        consent,
    )


@dataclass(frozen=True, slots=True)
class Request:
    services: Services
    who: Caller
    interaction: discord.Interaction

    def server_for(self, what: str) -> int:
        """This server's id, or a Refusal where the bot is no member."""
        if self.who.server_id is None:
            raise Refusal(
                f"{what} needs a server that has added this bot, and here I can't post by myself. "
                "Ask an admin to add me. `/solitaire play` and `/solitaire daily` work anywhere."
            )
        return self.who.server_id

    def need_to_post(self, what: str) -> None:
        """Raise a Refusal unless the bot can keep a public message up to date here."""
        self.server_for(what)
        thread = isinstance(self.interaction.channel, discord.Thread)
        if missing := missing_permissions(self.interaction.app_permissions, thread):
            raise Refusal(f"{what} needs permissions that I lack in this channel: {missing}.")
