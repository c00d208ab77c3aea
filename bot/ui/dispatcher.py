"""Every interaction passes here: let in or told to wait, answered, and counted."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.play.services import Services
from bot.store.errors import StoreError
from bot.ui.admission import Admission
from bot.ui.core.failures import explain
from bot.ui.core.ids import Action, read_id
from bot.ui.core.language import players_language
from bot.ui.core.reply import Reply
from bot.ui.core.request import Request, caller
from bot.ui.core.screen import Screen
from bot.ui.core.stale import StaleMessages
from bot.ui.routes import Handler, follow
from bot.words.languages import language_of
from bot.words.saying import say, speak
from bot.workers.pool import WorkersBusy

log = logging.getLogger(__name__)

Observer = Callable[[str, str, float], None]
Work = Callable[[], Awaitable[Screen]]

# When Discord hangs, these keep answers from piling up. The first outlasts discord.py's retries.
SEND_SECONDS = 30
TURN_AWAY_SECONDS = 4
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord raises when it fails."""


class Dispatcher:
    def __init__(self, services: Services, observe: Observer | None) -> None:
        self.services = services
        self.stale = StaleMessages()
        services.changes.subscribe(self.stale.note)
        self._observe = observe
        self.in_flight = 0
        self.closing = False
        self._admission = Admission()

    async def command(self, interaction: discord.Interaction, handler: Handler, *args: Any) -> None:
        async def work() -> Screen:
            request = Request(self.services, caller(interaction), interaction, self.stale)
            return await follow(request, await handler(request, *args))

        await self.answer(interaction, "command", work)

    async def act(self, interaction: discord.Interaction, action: Action) -> None:
        """A command that does just what a button does."""
        await self.answer(interaction, "command", lambda: self._follow(interaction, action))

    async def tap(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        # A select's id ends in an empty field, which the chosen value fills.
        text = data["custom_id"] + "".join(data.get("values", ())[:1])
        await self.answer(interaction, "button", lambda: self._follow(interaction, read_id(text)))

    async def answer(self, interaction: discord.Interaction, kind: str, work: Work) -> None:
        began, player = time.perf_counter(), interaction.user.id
        reply = Reply(interaction)
        speak(language_of(interaction.locale.value))  # their setting would take a read
        turned_away = self._turn_away(player)
        self.in_flight += 1
        try:
            if turned_away is None:
                self._admission.enter(player)
                speak(await players_language(self.services, interaction))
                outcome, screen = await _attempt(work)
                self._admission.note_ready(time.perf_counter() - began)
            else:
                outcome, screen = turned_away
            async with asyncio.timeout(TURN_AWAY_SECONDS if turned_away else SEND_SECONDS):
                outcome = await _deliver(reply, outcome, screen)
            if outcome == "ok" and reply.deferred:
                outcome = "deferred"
        except (*UNREACHABLE, StoreError) as error:
            # What was done is saved, and the next tap shows it.
            outcome = "undelivered"
            log.warning("Could not answer a %s: %s", kind, str(error) or "Discord is silent")
        finally:
            self.in_flight -= 1
            if turned_away is None:
                self._admission.leave(player)
        if self._observe is not None:
            self._observe(kind, outcome, time.perf_counter() - began)

    async def drain(self, seconds: float) -> None:
        """Take no more work, and wait for what is under way."""
        self.closing = True
        until = time.monotonic() + seconds
        while self.in_flight and time.monotonic() < until:
            await asyncio.sleep(0.02)

    def _follow(self, interaction: discord.Interaction, action: Action) -> Awaitable[Screen]:
        who = caller(interaction, action.consent)
        return follow(Request(self.services, who, interaction, self.stale), action)

    def _turn_away(self, player: int) -> tuple[str, Screen] | None:
        if self.closing:
            text = say("I'm restarting, so nothing has changed. Try again in a moment.")
            return "busy", Screen(text)
        if self._admission.has_too_many(player):
            return "slowed", Screen(say("I'm still working on your last taps. One moment."))
        return explain(WorkersBusy()) if self._admission.is_full else None


async def _attempt(work: Work) -> tuple[str, Screen]:
    try:
        return "ok", await work()
    except Exception as error:
        return explain(error)


async def _deliver(reply: Reply, outcome: str, screen: Screen) -> str:
    """If Discord won't take the screen, plain words still tell the player something."""
    try:
        await reply.send(screen)
    except discord.HTTPException as error:
        if error.status not in (400, 413):
            raise
        outcome, apology = explain(error)
        await reply.send(apology)
    return outcome
