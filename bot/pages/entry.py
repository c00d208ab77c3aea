"""The one way in for both screens: each request is admitted, limited, answered and measured."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from bot.pages import questions
from bot.pages.actions import Action, Play, Resume
from bot.pages.admission import Admission
from bot.pages.handlers import COSTS
from bot.pages.page import BLUE, Button, Page, notice
from bot.pages.request import Declined, Handler, Request
from bot.play.games.refusals import NeedsConsent, OnlyWaiting
from bot.play.refusals import NoGame, Refusal, SlowDown
from bot.play.services import Services
from bot.words.failures import failure_text
from bot.words.saying import say
from bot.workers.pool import WorkersBusy
from engine.errors import KlondikeError

T = TypeVar("T")
Observer: TypeAlias = Callable[[str, str, float], None]
"""Takes the kind of a request, its outcome and its seconds, for the metrics."""


class Entry:
    def __init__(self, services: Services, observe: Observer | None = None) -> None:
        self.services = services
        self.in_flight = 0
        self.closing = False
        self._observe = observe
        self._admission = Admission()

    async def serve(
        self,
        kind: str,
        player_id: int,
        work: Callable[[], Awaitable[T]],
        deliver: Callable[[str, T | Page, bool], Awaitable[str]],
    ) -> None:
        """Run `work` if there is room for it, and deliver its result or the reason for none.

        `deliver` is given the outcome, the answer, and whether `work` ran. It returns the outcome
        that the metrics should record.
        """
        began, outcome = time.perf_counter(), "undelivered"
        refusal = self._turn_away(player_id)
        self.in_flight += 1
        try:
            if refusal is not None:
                outcome = await deliver(*refusal, False)
                return
            with self._admission.holding(player_id):
                attempt = await _attempt(work)
                self._admission.note_ready(time.perf_counter() - began)
                outcome = await deliver(*attempt, True)
        finally:
            self.in_flight -= 1
            if self._observe is not None:
                self._observe(kind, outcome, time.perf_counter() - began)

    async def drain(self, seconds: float) -> None:
        """Refuse new requests, and wait for those under way."""
        self.closing = True
        until = time.monotonic() + seconds
        while self.in_flight and time.monotonic() < until:
            await asyncio.sleep(0.02)

    def _turn_away(self, player_id: int) -> tuple[str, Page] | None:
        if self.closing:
            text = say("I'm restarting, so nothing has changed. Try again in a moment.")
            return "busy", notice(text)
        if self._admission.has_too_many(player_id):
            return "slowed", notice(say("I'm still working on your last taps. One moment."))
        return explain(WorkersBusy()) if self._admission.is_full else None


async def follow(request: Request, step: object, handlers: Mapping[type[Action], Handler]) -> Any:
    """Run an action's handler, then that of each action it returns, charging any allowance.

    Returns the first answer that is no action, or a question if a game would be replaced.
    """
    while isinstance(step, Action):
        action = step
        if cost := COSTS.get(type(action)):
            request.services.allowances.take(request.who.id, cost)
        try:
            step = await handlers[type(action)](request, action)
        except NeedsConsent as needed:
            return questions.before_replacing(action, needed)
    return step


def explain(error: Exception) -> tuple[str, Page]:
    """Turn an error into an outcome for the metrics, and a page for the player."""
    if isinstance(error, Declined):
        return "refused", notice(str(error))
    page = notice(failure_text(error))
    if isinstance(error, NoGame):
        page.buttons = [[Button(say("Play"), Play(), BLUE)]]
    elif isinstance(error, Refusal) and isinstance(error.reason, OnlyWaiting):
        page.buttons = [[Button(say("Resume"), Resume(error.reason.game.id), BLUE)]]
    if isinstance(error, Refusal | KlondikeError):
        return "slowed" if isinstance(error, SlowDown) else "refused", page
    return "busy" if isinstance(error, WorkersBusy) else "error", page


async def _attempt(work: Callable[[], Awaitable[T]]) -> tuple[str, T | Page]:
    try:
        return "ok", await work()
    except Exception as error:
        return explain(error)
