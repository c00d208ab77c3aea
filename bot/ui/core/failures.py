"""The one place where an error becomes a private reply."""

import logging

from bot.play.games.refusals import OnlyWaiting
from bot.play.refusals import NoGame, Refusal, SlowDown
from bot.store.errors import Damaged, StoreError
from bot.ui.core.errors import Declined
from bot.ui.core.ids import Route, action
from bot.ui.core.screen import BLUE, Button, Screen
from bot.words.faults import fault_text
from bot.words.refusals import refusal_text
from bot.words.saying import say
from bot.workers.pool import WorkerFailed, WorkersBusy
from engine.errors import KlondikeError, MoveError

log = logging.getLogger(__name__)


def explain(error: Exception) -> tuple[str, Screen]:
    """A word for the metrics, and what to tell the player."""
    if isinstance(error, NoGame):
        play = Button(say("Play"), action(Route.PLAY), BLUE)
        return "refused", Screen(refusal_text(error), [[play]])
    if isinstance(error, Refusal) and isinstance(error.reason, OnlyWaiting):
        resume = Button(say("Resume"), action(Route.RESUME, error.reason.game.id), BLUE)
        return "refused", Screen(refusal_text(error), [[resume]])
    if isinstance(error, Refusal):
        return "slowed" if isinstance(error, SlowDown) else "refused", Screen(refusal_text(error))
    if isinstance(error, Declined):
        return "refused", Screen(str(error))
    if isinstance(error, KlondikeError):
        unmoved = (
            [say("Nothing was moved.")] if isinstance(error, MoveError) and error.number else []
        )
        return "refused", Screen("\n".join([fault_text(error), *unmoved]))
    if isinstance(error, WorkersBusy):
        return "busy", Screen(
            say("I'm very busy just now, so nothing has changed. Try that again in a moment.")
        )
    if isinstance(error, WorkerFailed):
        log.error("The solver failed: %s", error)
        return "error", Screen(say("My solver failed on that. Your game is as it was: try again."))
    if isinstance(error, Damaged):
        log.error("Stored data is damaged: %s", error)
        return "error", Screen(
            say(
                "Some of my saved data is damaged, so that didn't happen, and trying again "
                "won't help. Tell whoever runs this bot: the cause is in its log."
            )
        )
    if isinstance(error, StoreError):
        log.error("The database failed: %s", error)
        return "error", Screen(
            say(
                "I can't reach my saved games just now, so that didn't happen. "
                "Your game is safe as it was: try again in a moment."
            )
        )
    log.error("Unexpected error", exc_info=error)
    return "error", Screen(
        say("Something went wrong on my side. Your game is saved: `/solitaire play` shows it.")
    )
