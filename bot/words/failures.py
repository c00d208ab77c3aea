"""What a player is told when a request fails, on any screen."""

import logging

from bot.facts.errors import Damaged, StoreError
from bot.play.refusals import Refusal
from bot.words.faults import fault_text
from bot.words.refusals import refusal_text
from bot.words.saying import say
from bot.workers.pool import WorkerFailed, WorkersBusy
from engine.errors import KlondikeError, MoveError

log = logging.getLogger(__name__)


def failure_text(error: Exception) -> str:
    """What is no fault of the player's also goes into the log."""
    if isinstance(error, Refusal):
        return refusal_text(error)
    if isinstance(error, KlondikeError):
        unmoved = isinstance(error, MoveError) and error.number
        return "\n".join([fault_text(error), *([say("Nothing was moved.")] if unmoved else [])])
    if isinstance(error, WorkersBusy):
        return say(
            "I'm too busy to do that right now. Nothing has changed, so try again in a moment."
        )
    if isinstance(error, WorkerFailed):
        log.error("The solver failed: %s", error)
        return say(
            "Something went wrong while I was working that out. Your game hasn't changed, so try "
            "again."
        )
    if isinstance(error, Damaged):
        log.error("Stored data is damaged: %s", error)
        return say(
            "I couldn't do that because some of my saved data is damaged. Trying again won't "
            "help. Please tell whoever runs this bot to check its log."
        )
    if isinstance(error, StoreError):
        log.error("The database failed: %s", error)
        return say(
            "I couldn't do that because I can't reach the saved games right now. Your game is "
            "safe. Try again in a moment."
        )
    log.error("Unexpected error", exc_info=error)
    return say("Something went wrong on my side. Your game is saved: `/solitaire play` shows it.")
