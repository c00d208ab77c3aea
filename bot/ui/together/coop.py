"""Opening a channel's co-op board."""

from functools import partial

from bot.play.games.news import Notice
from bot.ui.core.ids import Action, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import Screen
from bot.ui.games.playing import show
from bot.ui.servers.audience import need_public_channel
from bot.words.saying import say
from engine.rules import Difficulty


async def command(
    request: Request, draw: int | None, difficulty: str | None, turns: bool
) -> Action:
    draw = await request.services.players.draw_of(request.who, draw)
    return action(Route.COOP, draw, Difficulty(difficulty) if difficulty else None, turns)


async def coop(request: Request, draw: int, difficulty: Difficulty | None, turns: bool) -> Screen:
    await need_public_channel(request)
    await request.need_to_post()
    coops = request.services.coops
    board = await coops.open(request.who, draw, difficulty, turns)
    # However many tap New co-op game, the channel gets one board.
    if Notice.COOP_EXISTS in board.answer.news and request.interaction.message is not None:
        return Screen(say("This channel already has a new co-op game. `/solitaire coop` shows it."))
    request.stale.coop_shown(board.game.id, board.game.version, board.game.outcome)
    screen = await show(request, board)
    screen.on_sent = partial(coops.shown_in, board.game.id)
    return screen
