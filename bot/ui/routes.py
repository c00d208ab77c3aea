"""From an action to its handler, asking first wherever a game would be lost."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.play.games.refusals import NeedsConsent
from bot.ui.accounts import privacy, settings, table
from bot.ui.core.ids import Action, Route
from bot.ui.core.request import Request
from bot.ui.core.screen import Screen
from bot.ui.dailies import daily
from bot.ui.events import post as event_post
from bot.ui.events import standings as event
from bot.ui.games import help as help_pages
from bot.ui.games import playing, questions, review
from bot.ui.ranking import leaderboard
from bot.ui.servers import audience, log, roles, setup
from bot.ui.together import coop, race

Handler = Callable[..., Awaitable[Screen | Action]]
"""Takes the request and an action's fields. It may hand over to another action."""

_HANDLERS: dict[Route, Handler] = {
    Route.TAP: playing.tap,
    Route.PLAY: playing.play,
    Route.NEW: playing.new,
    Route.KEEP: playing.keep,
    Route.KEEP_GAME: playing.keep,
    Route.RESUME: playing.resume,
    Route.TRY: playing.try_deal,
    Route.PLAY_ON: playing.play_on,
    Route.REVIEW: review.review,
    Route.REVIEW_STEP: review.review,
    Route.REPLAY: review.replay,
    Route.DAILY: daily.daily,
    Route.TODAY: daily.todays,
    Route.POST: daily.todays,
    Route.SHARE: daily.share,
    Route.BOARD: leaderboard.leaderboard,
    Route.RACE: race.open_lobby,
    Route.CHAT_RACE: partial(race.open_lobby, chat_only=True),
    Route.TABLE: table.link,
    Route.ACTIVITY: table.activity,
    Route.LOBBY: race.lobby,
    Route.COOP: coop.coop,
    Route.EVENT: event.page,
    Route.EVENT_PLAY: event.play,
    Route.EVENT_POST: event_post.tapped,
    Route.HALL: event.hall,
    Route.HELP: help_pages.page,
    Route.SETTING: settings.change_setting,
    Route.PRIVACY: privacy.privacy,
    Route.SETUP: setup.setup,
    Route.LOG: log.page,
    Route.PING: roles.ping,
}


async def follow(request: Request, step: Screen | Action) -> Screen:
    in_private = audience.began_in_private(request, step)
    while isinstance(step, Action):
        wanted = step
        try:
            step = await _HANDLERS[wanted.route](request, *wanted.fields)
        except NeedsConsent as needed:
            return questions.ask(request, wanted._replace(private=in_private), needed)
    await audience.narrow(request, step, in_private)
    if request.who.confirmed and not step.in_place:
        return questions.in_place_of_question(step)
    return step
