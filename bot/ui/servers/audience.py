"""Who gets to see an answer that could be public."""

import discord

from bot.ui.core.errors import Declined
from bot.ui.core.ids import Action
from bot.ui.core.request import Request
from bot.ui.core.screen import MOST_TEXT, Screen, fits
from bot.ui.servers.mentions import channel_list
from bot.words.saying import say


def began_in_private(request: Request, step: Screen | Action) -> bool:
    """A question is always private, so its yes carries where the matter began."""
    if isinstance(step, Action) and step.consent:
        return step.private
    return request.under_private


async def narrow(request: Request, screen: Screen, in_private: bool) -> None:
    """Make the screen private wherever the tapped message, the player or the server wants that."""
    if screen.private or screen.shared or (screen.in_place and request.under_private):
        return
    if in_private or await _wants_private(request):
        screen.private = True
    elif elsewhere := await _public_elsewhere(request):
        screen.private = True
        pointed = f"{screen.text}\n-# {_pointer(request, elsewhere)}"
        if fits(pointed, MOST_TEXT):
            screen.text = pointed


async def need_public_channel(request: Request) -> None:
    """For what makes no sense in private: a race's lobby, a co-op board, a shared result."""
    if elsewhere := await _public_elsewhere(request):
        why = say("That is for everyone to see, and this server keeps boards private here.")
        raise Declined(f"{why} {_pointer(request, elsewhere)}")


async def _wants_private(request: Request) -> bool:
    # A DM with the bot is private already, and there an ordinary message lasts.
    if request.interaction.context.dm_channel:
        return False
    return (await request.services.players.settings_of(request.who)).private_boards


async def _public_elsewhere(request: Request) -> tuple[int, ...]:
    channel, who = request.interaction.channel, request.who
    here = channel.parent_id if isinstance(channel, discord.Thread) else who.channel_id
    return await request.services.public_channels.instead_of(who.server_id, here)


def _pointer(request: Request, channel_ids: tuple[int, ...]) -> str:
    guild, member = request.interaction.guild, request.interaction.user
    assert guild is not None and isinstance(member, discord.Member)
    channels = filter(None, map(guild.get_channel, channel_ids))
    if seen := [one.id for one in channels if one.permissions_for(member).view_channel]:
        return say("Boards are public in {channels}.", channels=channel_list(seen))
    return say("No channel that you can see has public boards. An admin can choose one.")
