"""Offering the daily post to the first admin who plays in a server that has none."""

from contextlib import suppress

import discord

from bot.facts.errors import StoreError
from bot.facts.games import Kind
from bot.pages.actions import TableLink
from bot.pages.page import GREEN, Button, notice
from bot.play.games.boards import Board
from bot.ui.core.actions import Setting, Setup
from bot.ui.core.message import Message
from bot.ui.request import ChatRequest
from bot.words.saying import say


def starts_playing(step: object, found: object) -> bool:
    """Tell whether a request opened a game or asked for the table, which is when to offer.

    After a move or in the lesson, the offer would push what the player needs off the screen. A
    move's handler answers with a message, so a `Board` here is one that is being opened.
    """
    if isinstance(found, Board):
        return found.game.kind is not Kind.LESSON
    return isinstance(step, TableLink)


async def offer_post(request: ChatRequest) -> Message | None:
    """Make the private offer, unless this is no admin or the server has had it."""
    interaction, server_id = request.interaction, request.who.server_id
    granted, channel = interaction.permissions, interaction.channel
    if server_id is None or not (granted.manage_guild or granted.administrator):
        return None
    if isinstance(channel, discord.Thread):  # a post can't be set up in one
        channel = channel.parent
    if not isinstance(channel, discord.TextChannel):
        return None
    with suppress(StoreError):  # their board matters more
        if await request.services.servers.claim_offer(server_id):
            text = say(
                "This server has no daily post yet. Would you like one in {channel}? Each day it "
                "shows the challenge, who has finished it, and yesterday's results. I won't ask "
                "again, but `/solitaire-admin setup` is always there.",
                channel=channel.mention,
            )
            start = Setup(Setting.CHANNEL, str(channel.id))
            return Message(notice(text, Button(say("Start the daily post"), start, GREEN)))
    return None
