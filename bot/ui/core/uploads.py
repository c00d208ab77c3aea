"""Sending a message in a server whose uploads Discord has switched off."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.ui.core.message import Message
from bot.words.saying import say, speaking

T = TypeVar("T")

_UPLOADS_LIMITED = 400001


async def with_file_if_allowed(message: Message, send: Callable[[Message], Awaitable[T]]) -> T:
    """Send the message, and again without its file if that is what Discord refuses."""
    try:
        return await send(message)
    except discord.HTTPException as error:
        if error.code != _UPLOADS_LIMITED or not (message.page.picture or message.page.file):
            raise
    return await send(_without_file(message))


def _without_file(message: Message) -> Message:
    with speaking(message.language):
        why = say("Discord has limited uploads in this server, so the file is left out.")
    page = message.page
    lines = [*page.lines, page.without_file]
    bare = replace(page, lines=lines, notes=[*page.notes, why], picture=None, file=None)
    return replace(message, page=bare)
