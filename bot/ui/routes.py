"""From an action to its handler, asking first wherever a game would be lost."""

from collections.abc import Awaitable, Callable

from bot.play.refusals import NeedsConsent
from bot.store.games import SavedGame
from bot.ui.accounts import privacy, settings
from bot.ui.core.ids import Action, Lobby, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, RED, Button, Screen
from bot.ui.games import help as help_pages
from bot.ui.games import playing, status
from bot.ui.games import review as aftermath
from bot.ui.ranking import leaderboard
from bot.ui.together import race
from engine.finish import can_finish

Handler = Callable[..., Awaitable[Screen | Action]]
"""Takes the request and an action's fields. It may hand over to another action."""

_HANDLERS: dict[Route, Handler] = {
    Route.TAP: playing.tap,
    Route.PLAY: playing.play,
    Route.NEW: playing.new,
    Route.KEEP: playing.keep,
    Route.TRY: playing.try_deal,
    Route.PLAY_ON: playing.play_on,
    Route.REVIEW: aftermath.review,
    Route.REPLAY: aftermath.replay,
    Route.DAILY: playing.daily,
    Route.TODAY: playing.todays_daily,
    Route.POST: playing.todays_daily,
    Route.SHARE: aftermath.share,
    Route.BOARD: leaderboard.leaderboard,
    Route.RACE: race.open_lobby,
    Route.LOBBY: race.lobby,
    Route.COOP: playing.coop,
    Route.HELP: help_pages.page,
    Route.SETTING: settings.change_setting,
    Route.PRIVACY: privacy.privacy,
}


async def follow(request: Request, step: Screen | Action) -> Screen:
    while isinstance(step, Action):
        wanted = step
        try:
            step = await _HANDLERS[wanted.route](request, *wanted.fields)
        except NeedsConsent as needed:
            return _ask(request, wanted, needed.saved)
    if request.who.consent and not step.in_place:
        # The yes was tapped on a private question, which has now done its job.
        if not step.private:
            return Screen("Done.", in_place=True, then=step)
        step.in_place = True
    return step


def _ask(request: Request, wanted: Action, saved: SavedGame) -> Screen:
    if can_finish(saved.game.position):
        cost = "Finish would win it, so it will count as a win."
    elif saved.is_contest:
        cost = "It is your one ranked attempt, and will end at the score it has."
    else:
        cost = "It will end at the score it has."
    joining = wanted.route is Route.RACE or wanted.fields[-1:] == (Lobby.JOIN,)
    question = "Replace it when the race starts?" if joining else "Replace it?"
    buttons = [
        Button("Replace it", wanted._replace(consent=saved.id), RED),
        Button("Keep it", action(Route.KEEP), BLUE),
    ]
    return Screen(
        f"You have an unfinished game: {status.title(saved)} · {status.figures(saved)}.\n"
        f"**{question}** {cost}",
        [buttons],
        in_place=bool(request.who.consent),
    )
