"""Playing the daily, and sharing its result."""

from bot.pages import actions as do
from bot.pages.games import draw_field
from bot.pages.page import BLUE, Audience, Button, Field, Page
from bot.pages.request import Request
from bot.play.dailies.days import read_day
from bot.play.games.boards import Board
from bot.words.dailies import share_lines
from bot.words.markup import CHAT
from bot.words.saying import say, speaking
from bot.words.typed import phrasebook


async def form(request: Request, _: do.DailyForm) -> Page:
    about = say("Everyone gets the same cards. Only your first attempt at today's daily is ranked.")
    draw = await request.services.players.draw_of(request.who, None)
    fields = [draw_field(draw), Field("date", say("Past date to practise (optional)"))]
    return Page(
        say("Daily"), [about], [[Button(say("Play"), do.ChooseDaily(), BLUE)]], fields=fields
    )


async def choose(request: Request, action: do.ChooseDaily) -> do.Daily:
    today, draw = (
        request.services.today,
        await request.services.players.draw_of(request.who, action.draw),
    )
    return do.Daily(draw, read_day(action.date, today, phrasebook()) if action.date else today)


async def todays(request: Request, action: do.TodaysDaily) -> do.Daily:
    return do.Daily(action.draw, request.services.today)


async def daily(request: Request, action: do.Daily) -> Board:
    return await request.services.dailies.open(request.who, action.draw, action.day, action.again)


async def share(request: Request, action: do.Share) -> Page:
    await request.need_public_channel()
    board = await request.services.dailies.share(request.who, action.game_id)
    assert board.ending is not None
    name = await request.services.players.name_of(request.who)
    with speaking(markup=CHAT):  # it is posted in Discord, whichever screen asked
        heading, *lines = share_lines(name, board.game, board.ending)
    buttons = [Button(say("Play"), do.TodaysDaily(board.game.rules.draw), BLUE)]
    if not board.ending.secret:
        buttons.append(Button(say("Try this deal"), do.TryDeal(board.game.id)))
    return await request.publish(action, Page(heading, lines, [buttons], audience=Audience.CHANNEL))
