"""Takes each interaction through the entry point, and gets its answer to Discord."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.facts.errors import StoreError
from bot.pages.actions import Action
from bot.pages.entry import Entry, explain
from bot.pages.page import Page
from bot.ui import routes
from bot.ui.core.ids import read_id, was_asked_in_private
from bot.ui.core.language import players_language
from bot.ui.core.message import Message
from bot.ui.core.posting import UNREACHABLE
from bot.ui.core.reply import Reply
from bot.ui.core.stale import StaleMessages
from bot.ui.request import ChatRequest, caller
from bot.words.languages import language_of
from bot.words.saying import speak

log = logging.getLogger(__name__)

Command = Callable[..., Awaitable[Action | Page | Message]]
"""Takes the request and a command's options."""

# When Discord hangs, these keep answers from piling up. The first outlasts discord.py's retries.
SEND_SECONDS = 30
TURN_AWAY_SECONDS = 4


class Dispatcher:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.services = entry.services
        self.stale = StaleMessages()
        self.services.changes.subscribe(self.stale.note)

    async def command(self, interaction: discord.Interaction, run: Command, *options: Any) -> None:
        """Answer a command that has a function of its own."""

        async def work() -> Message:
            request = self._request(interaction)
            return await routes.answer(request, await run(request, *options), False)

        await self._serve(interaction, "command", work)

    async def act(self, interaction: discord.Interaction, action: Action) -> None:
        """Answer a command that stands for an action."""
        request = self._request(interaction)
        await self._serve(interaction, "command", lambda: routes.answer(request, action, False))

    async def tap(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        # A select's id ends in an empty field, which the chosen value fills.
        text = data["custom_id"] + "".join(data.get("values", ())[:1])

        async def work() -> Message:
            action = read_id(text)
            request = self._request(interaction, action.consent)
            # A question is always private, so its Yes says where the player began.
            in_private = was_asked_in_private(text) if action.consent else request.under_private
            return await routes.answer(request, action, in_private)

        await self._serve(interaction, "button", work)

    def _request(self, interaction: discord.Interaction, consent: int = 0) -> ChatRequest:
        return ChatRequest(self.services, caller(interaction, consent), interaction, self.stale)

    async def _serve(
        self, interaction: discord.Interaction, kind: str, work: Callable[[], Awaitable[Message]]
    ) -> None:
        reply = Reply(interaction)
        speak(language_of(interaction.locale.value))  # for a "busy", which must need no read

        async def in_their_language() -> Message:
            speak(await players_language(self.services, interaction))
            return await work()

        async def deliver(outcome: str, answer: Message | Page, ran: bool) -> str:
            message = answer if isinstance(answer, Message) else Message(answer)
            try:
                async with asyncio.timeout(SEND_SECONDS if ran else TURN_AWAY_SECONDS):
                    outcome = await _send(reply, outcome, message)
            except (*UNREACHABLE, StoreError) as error:
                # What was done is saved, and the next tap shows it.
                log.warning("Could not answer a %s: %s", kind, str(error) or "Discord is silent")
                return "undelivered"
            return "deferred" if outcome == "ok" and reply.deferred else outcome

        await self.entry.serve(kind, interaction.user.id, in_their_language, deliver)


async def _send(reply: Reply, outcome: str, message: Message) -> str:
    """Send the answer, or an apology if Discord rejects it. Returns the outcome."""
    try:
        await reply.send(message)
    except discord.HTTPException as error:
        if error.status not in (400, 413):
            raise
        outcome, apology = explain(error)
        await reply.send(Message(apology))
    return outcome
