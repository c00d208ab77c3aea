"""One interaction, as the handlers see it."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

import discord

from bot.facts.servers import Holder
from bot.pages.request import Declined, Request
from bot.play.accounts.players import Caller
from bot.ui.core.language import for_everyone
from bot.ui.core.message import Message
from bot.ui.core.permissions import invite_link, is_hidden, missing_permissions
from bot.ui.core.stale import StaleMessages
from bot.ui.servers.mentions import channel_list
from bot.ui.servers.roles import take_back
from bot.words.markup import visible_name
from bot.words.saying import say


def caller(interaction: discord.Interaction, consent: int = 0) -> Caller:
    user = interaction.user
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    # A server can also install the commands without the bot.
    guest = guest or interaction.client.get_guild(interaction.guild_id or 0) is None
    granted = interaction.permissions
    return Caller(
        id=user.id,
        name=visible_name(user.global_name or "", user.name),
        nick=visible_name(user.display_name, user.name),
        server_id=None if guest else interaction.guild_id,
        channel_id=interaction.channel_id or 0,
        moderator=granted.manage_messages or granted.manage_guild or granted.administrator,
        confirmed=bool(consent),
        gives_up=consent,
        username=user.name,
        locale=interaction.locale.value,
    )


@dataclass(frozen=True, slots=True)
class ChatRequest(Request):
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
        """All the values chosen in a select. Its action carries only the first."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def roles(self) -> list[int]:
        user = self.interaction.user
        return [role.id for role in user.roles] if isinstance(user, discord.Member) else []

    @property
    def most_file_bytes(self) -> int:
        return self.interaction.filesize_limit

    async def take_back_roles(self, held: Iterable[Holder]) -> None:
        await take_back(self.interaction.client, self.services, held)

    async def need_public_channel(self) -> None:
        if pointer := await self.where_boards_are_public():
            why = say(
                "That would be visible to everyone, and this server keeps games and results "
                "private in this channel."
            )
            raise Declined(f"{why} {pointer}")

    async def where_boards_are_public(self) -> str:
        """Name the channels that have public boards, or return nothing if this is one."""
        channel, member, who = self.interaction.channel, self.interaction.user, self.who
        here = channel.parent_id if isinstance(channel, discord.Thread) else who.channel_id
        if not (others := await self.services.public_channels.instead_of(who.server_id, here)):
            return ""
        assert isinstance(member, discord.Member)
        channels = [*filter(None, map(member.guild.get_channel, others))]
        seen = [one.id for one in channels if one.permissions_for(member).view_channel]
        if hidden := [one.id for one in channels if is_hidden(one) and one.id not in seen]:
            return say(
                "Games and results can be shown to everyone in {channels}, if you have access.",
                channels=channel_list(seen + hidden),
            )
        if seen:
            return say(
                "Games and results can be shown to everyone in {channels}.",
                channels=channel_list(seen),
            )
        return say(
            "Public games aren't allowed in any channel that you can see. An admin can change that."
        )

    def need_server(self) -> int:
        if self.who.server_id is None:
            link = f"<{invite_link(self.interaction.application_id)}>"  # <> hides its preview
            raise Declined(
                say(
                    "That only works in a server that has added this bot. An admin can add me "
                    "with this link: {link}\n"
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
                    "I can't post and update messages in this channel. Ask an admin to give me "
                    "these permissions: {missing}.",
                    missing=missing,
                )
            )
        if thread is not None and thread.is_private():
            await self._need_to_be_in(thread)

    async def keep_live(self, message: Message, shown_in: Callable[[int], Awaitable[None]]) -> None:
        """Start updating a public message again, or add to it why the bot still can't."""
        try:
            await self.need_to_post()
        except Declined as lack:
            goes_on = say(
                "You can keep playing, but this message will only update when someone taps one "
                "of its buttons."
            )
            message.page.lines.append(f"{lack} {goes_on}")
        else:
            message.on_sent = shown_in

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
