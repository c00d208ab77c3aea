"""The one place where an error becomes a private reply."""

from bot.play.games.refusals import OnlyWaiting
from bot.play.refusals import NoGame, Refusal, SlowDown
from bot.ui.core.errors import Declined
from bot.ui.core.ids import Route, action
from bot.ui.core.screen import BLUE, Button, Screen
from bot.words.failures import failure_text
from bot.words.saying import say
from bot.workers.pool import WorkersBusy
from engine.errors import KlondikeError


def explain(error: Exception) -> tuple[str, Screen]:
    """A word for the metrics, and what to tell the player."""
    if isinstance(error, Declined):
        return "refused", Screen(str(error))
    screen = Screen(failure_text(error))
    if isinstance(error, NoGame):
        screen.rows = [[Button(say("Play"), action(Route.PLAY), BLUE)]]
    elif isinstance(error, Refusal) and isinstance(error.reason, OnlyWaiting):
        screen.rows = [[Button(say("Resume"), action(Route.RESUME, error.reason.game.id), BLUE)]]
    if isinstance(error, Refusal | KlondikeError):
        return "slowed" if isinstance(error, SlowDown) else "refused", screen
    return "busy" if isinstance(error, WorkersBusy) else "error", screen
