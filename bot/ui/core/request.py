"""One interaction, as the handlers see it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

import discord

from bot.play.accounts.players import Caller
from bot.play.services import Services
from bot.ui.core.errors import Declined
from bot.ui.core.language import for_everyone
from bot.ui.core.permissions import invite_link, missing_permissions
from bot.ui.core.screen import Screen
from bot.ui.core.stale import StaleMessages
from bot.words.markup import visible_name
from bot.words.saying import say


def caller(interaction: discord.Interaction, consent: int = 0) -> Caller:
    user = interaction.user
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    # A server can also install the commands without the bot.
    guest = guest or interaction.client.get_guild(interaction.guild_id or 0) is None
    granted = interaction.permissions
    return Caller(
        user.id,
        visible_name(user.global_name or "", user.name),
        visible_name(user.display_name, user.name),
        None if guest else interaction.guild_id,
        interaction.channel_id or 0,
        granted.manage_messages or granted.manage_guild or granted.administrator,
        confirmed=bool(consent),
        gives_up=consent,
        username=user.name,
        locale=interaction.locale.value,
    )


@dataclass(frozen=True, slots=True)
class Request:
    services: Services
    who: Caller
    interaction: discord.Interaction
    stale: StaleMessages

    def for_everyone(self, server_id: int) -> AbstractAsyncContextManager[None]:
        return for_everyone(self.interaction.client, self.services, server_id)

    @property
    def under_private(self) -> bool:
        """Whether this is a tap on a private message."""
        tapped = self.interaction.message
        return tapped is not None and tapped.flags.ephemeral

    @property
    def picked(self) -> list[str]:
        """All that is chosen in a select. An action carries only the first."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    def need_server(self) -> int:
        """This server's id. Raises Declined where the bot is no member."""
        if self.who.server_id is None:
            link = f"<{invite_link(self.interaction.application_id)}>"  # <> hides its preview
            raise Declined(
                say(
                    "That needs a server that has added this bot, and here I can't post by myself. "
                    "Ask an admin to add me with this link: {link}\n"
                    "`/solitaire play` and `/solitaire daily` work anywhere.",
                    link=link,
                )
            )
        return self.who.server_id

    async def need_to_post(self) -> None:
        """Raise Declined unless the bot can keep a public message up to date here."""
        self.need_server()
        channel = self.interaction.channel
        thread = channel if isinstance(channel, discord.Thread) else None
        if missing := missing_permissions(self.interaction.app_permissions, thread is not None):
            raise Declined(
                say(
                    "Keeping a message up to date needs permissions that I lack in this channel: "
                    "{missing}.",
                    missing=missing,
                )
            )
        if thread is not None and thread.is_private():
            await self._need_to_be_in(thread)

    async def keep_live(self, screen: Screen, shown_in: Callable[[int], Awaitable[None]]) -> None:
        """For a public message that the bot could no longer edit: resume, or say what it lacks."""
        try:
            await self.need_to_post()
        except Declined as lack:
            goes_on = say("Play goes on, and a tap here shows how it stands.")
            screen.text += f"\n{lack} {goes_on}"
        else:
            screen.on_sent = shown_in

    async def _need_to_be_in(self, thread: discord.Thread) -> None:
        # An interaction's permissions are the parent channel's, and say nothing of membership.
        try:
            await self.interaction.client.fetch_channel(thread.id)
        except discord.Forbidden:
            mention = f"<@{self.interaction.application_id}>"
            raise Declined(
                say(
                    "I'm not in this private thread, so I can't keep a message up to date here. "
                    "Mention {bot} in it to add me, then try again.",
                    bot=mention,
                )
            ) from None
