"""Autocomplete."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from discord.app_commands import Choice

from bot.facts.errors import StoreError
from bot.play.refusals import Refusal
from bot.play.services import Services
from bot.ui.core import reply
from bot.ui.core.controls import MOST_OPTIONS
from bot.words.moves import offer_label
from bot.words.typed import phrasebook

_LONGEST = 100


async def quickly(search: Coroutine[Any, Any, list[Choice[str]]]) -> list[Choice[str]]:
    """Run a search, and offer nothing if it is slow or fails: autocomplete can't be deferred."""
    task = asyncio.create_task(search)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    with suppress(TimeoutError, Refusal, StoreError):
        return (await asyncio.wait_for(asyncio.shield(task), reply.DEFER_AFTER))[:MOST_OPTIONS]
    return []


async def legal_moves(services: Services, player_id: int, typed: str) -> list[Choice[str]]:
    """List the legal moves that fit what is being typed, after any moves typed before it."""
    if len(typed) > _LONGEST:
        return []
    found = await services.in_play.completions(player_id, typed, phrasebook())
    named = [(before + offer_label(offer), value) for before, offer, value in found]
    return [
        Choice(name=name, value=value)
        for name, value in named
        if max(len(name), len(value)) <= _LONGEST
    ]
