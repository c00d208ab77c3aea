"""Opening a channel's co-op board."""

from functools import partial

from bot.pages.actions import OpenCoop
from bot.pages.page import Page, notice
from bot.play.games.news import Notice
from bot.ui.core.message import Message
from bot.ui.games.playing import show
from bot.ui.request import ChatRequest
from bot.ui.together.live import move_coop
from bot.words.saying import say
from engine.rules import Difficulty


async def command(
    request: ChatRequest, draw: int | None, difficulty: str | None, turns: bool
) -> OpenCoop:
    draw = await request.services.players.draw_of(request.who, draw)
    return OpenCoop(draw, Difficulty(difficulty) if difficulty else None, turns)


async def open_game(request: ChatRequest, action: OpenCoop) -> Message | Page:
    await request.need_public_channel()
    await request.need_to_post()
    coops = request.services.coops
    board = await coops.open(request.who, action.draw, action.difficulty, action.turns)
    # However many tap New co-op game, the channel gets one board.
    if Notice.COOP_EXISTS in board.answer.news and request.interaction.message is not None:
        return notice(say("This channel already has a new co-op game. `/solitaire coop` shows it."))
    request.stale.coop_shown(board.game.id, board.game.version, board.game.outcome)
    message = await show(request, board)
    message.on_sent = partial(
        move_coop, request.interaction.client, request.services, board.game.id
    )
    return message
