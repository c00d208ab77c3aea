"""Autocomplete."""

import asyncio
import re
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from discord.app_commands import Choice

from bot.play.refusals import Refusal
from bot.play.services import Services
from bot.store.errors import StoreError
from bot.ui.core.reply import DEFER_AFTER
from bot.ui.core.screen import MOST_OPTIONS
from engine.choices import move_label, offered_moves
from engine.errors import MoveError
from engine.moves import DRAW
from engine.spelling import simplify
from engine.typed import read_moves

_LONGEST = 100


async def quickly(search: Coroutine[Any, Any, list[Choice[str]]]) -> list[Choice[str]]:
    """Autocomplete can't be deferred, so a slow or failed search offers nothing."""
    task = asyncio.create_task(search)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    with suppress(TimeoutError, Refusal, StoreError):
        return (await asyncio.wait_for(asyncio.shield(task), DEFER_AFTER))[:MOST_OPTIONS]
    return []


async def legal_moves(services: Services, player_id: int, typed: str) -> list[Choice[str]]:
    """The legal moves that fit what is being typed, after any moves typed before it."""
    saved = await services.games.current(player_id)
    if saved is None or len(typed) > _LONGEST:
        return []
    position = saved.game.position
    unseen = position.unseen()
    *done, begun = re.split(r"[,;]", typed)
    before = "".join(f"{part.strip()}, " for part in done if part.strip())
    if before:
        try:
            position = position.play_all(read_moves(before, position))
        except MoveError:
            return []
    # The earlier moves are not made yet, so whatever they would turn up stays unnamed.
    moves = [
        move
        for move in offered_moves(position)
        if move.card not in unseen
        and all(unseen.isdisjoint(pile[-1:]) for pile in position.columns[move.to : move.to + 1])
    ] + [DRAW] * position.can_draw
    meant = []
    with suppress(MoveError):
        meant = read_moves(before + begun, saved.game.position)[-1:] if begun.strip() else []
    wanted = simplify(begun).replace(" ", "")
    choices = []
    for move in moves:
        name = move_label(position, move)
        spellings = (simplify(name).replace("→", ""), simplify(str(move)))
        fits = move in meant or any(s.replace(" ", "").startswith(wanted) for s in spellings)
        if fits and len(before + name) <= _LONGEST:
            choices.append(Choice(name=before + name, value=before + str(move)))
    return choices
