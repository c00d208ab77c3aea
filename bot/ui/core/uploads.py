"""Discord can switch a server's uploads off. Every send of a screen passes through here."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.ui.core.screen import Screen
from bot.words.saying import say, speaking

T = TypeVar("T")

_UPLOADS_LIMITED = 400001


async def with_file_if_allowed(screen: Screen, send: Callable[[Screen], Awaitable[T]]) -> T:
    """Send the screen, and again without its file if that is what Discord refuses."""
    try:
        return await send(screen)
    except discord.HTTPException as error:
        if error.code != _UPLOADS_LIMITED or screen.attachment is None:
            raise
    return await send(_without_file(screen))


def _without_file(screen: Screen) -> Screen:
    with speaking(screen.language):
        why = say("Discord has limited uploads in this server, so the file is left out.")
    lines = filter(None, (screen.text, screen.without_file, f"-# {why}"))
    return replace(screen, attachment=None, text="\n".join(lines))
