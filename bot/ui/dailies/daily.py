"""Playing the daily, and sharing its result."""

from datetime import date

from bot.play.dailies.days import read_day
from bot.ui.core.ids import Action, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, Button, Screen
from bot.ui.games.playing import show
from bot.ui.servers.audience import need_public_channel
from bot.words.dailies import share_lines
from bot.words.saying import say
from bot.words.typed import phrasebook


async def command(request: Request, draw: int | None, day: str | None) -> Action:
    today = request.services.today
    draw = await request.services.players.draw_of(request.who, draw)
    return action(
        Route.DAILY, draw, today if day is None else read_day(day, today, phrasebook()), False
    )


async def todays(request: Request, draw: int, _posted: date | None = None) -> Action:
    return action(Route.DAILY, draw, request.services.today, False)


async def daily(request: Request, draw: int, day: date, again: bool) -> Screen:
    return await show(request, await request.services.dailies.open(request.who, draw, day, again))


async def share(request: Request, game_id: int) -> Screen:
    await need_public_channel(request)
    shared = await request.services.dailies.share(request.who, game_id)
    game, lines = shared.game, share_lines(request.who.nick, shared)
    buttons = [
        Button(say("Play"), action(Route.TODAY, game.rules.draw), BLUE),
        Button(say("Try this deal"), action(Route.TRY, game.id)),
    ]
    return Screen("\n".join(lines), [buttons], private=False, shared=True)
