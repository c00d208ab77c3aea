"""The tables take turns, so that however many play, the chat game stays quick."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext

from bot.pages.actions import Action
from bot.play.games.verbs import ASKS_SOLVER, Verb
from bot.web import limits
from bot.web.asks import TableTap


class Turns:
    """An ask that waits here costs nothing, and its page has shown the move already."""

    def __init__(self) -> None:
        self._moves = asyncio.Semaphore(limits.MOVES_AT_ONCE)
        self._hints = asyncio.Semaphore(limits.HINTS_AT_ONCE)

    def turn_for(self, ask: TableTap | Action) -> AbstractAsyncContextManager[None]:
        # These are few, and a review or a rewind would hold a turn for seconds.
        if isinstance(ask, Action) or ask.verb is Verb.REWIND:
            return nullcontext()
        return self._hints if ask.verb in ASKS_SOLVER else self._moves
