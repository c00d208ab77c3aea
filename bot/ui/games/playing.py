"""The live board in chat: its taps and its typed commands."""

from contextlib import nullcontext
from functools import partial

from bot.pages import games
from bot.pages.actions import TapBoard
from bot.pages.page import notice
from bot.pages.request import Declined
from bot.play.games.boards import Board
from bot.play.games.verbs import Verb
from bot.ui.core.message import Editor, Message
from bot.ui.core.stale import TOKEN_SECONDS
from bot.ui.games.board import board_message
from bot.ui.request import ChatRequest
from bot.ui.together.live import pointer_to
from bot.words.boards import last_mover
from bot.words.failures import failure_text
from bot.words.games import title, waiting_title
from bot.words.saying import say
from bot.words.typed import phrasebook
from engine.errors import MoveError


async def show(request: ChatRequest, board: Board, in_place: bool = False) -> Message:
    """Answer with a board, and arrange for it to show the result if the game's time runs out."""
    game = board.game
    async with request.for_everyone(board.team.coop.server_id) if board.team else nullcontext():
        message = await board_message(request.services, board)
    message.page.in_place = in_place
    watched = request.stale.before_deadline

    def watch(edit: Editor) -> None:
        watched[game.id] = edit

    if game.outcome:
        watched.pop(game.id, None)
    elif game.deadline and game.deadline - request.services.clock() < TOKEN_SECONDS:
        message.on_answered = watch
    return message


async def tap(request: ChatRequest, action: TapBoard) -> Message:
    services, tapped = request.services, request.interaction.message
    board = await games.tap(request, action)
    if board.team is None:
        return await show(request, board, in_place=True)
    coop, game = board.team.coop, board.game
    if tapped is not None and coop.message_id is not None and tapped.id < coop.message_id:
        async with request.for_everyone(coop.server_id):
            return pointer_to(coop, coop.message_id)
    if tapped is not None and tapped.id == coop.message_id:
        request.stale.coop_shown(game.id, game.version, game.outcome)
    message = await show(request, board, in_place=True)
    if board.answer.late:
        told = [say("The board changed just before your tap, so your move wasn't made.")]
        if mover := last_mover(board):
            told.append(say("Last move by **{name}**.", name=mover))
        message.then = Message(notice(" ".join(told)))
    if coop.message_id is None and not game.outcome:
        request.stale.coop_shown(game.id, game.version, game.outcome)
        async with request.for_everyone(coop.server_id):
            await request.keep_live(message, partial(services.coops.shown_in, game.id))
    return message


async def command(request: ChatRequest, verb: Verb, detail: str = "") -> Message:
    """Make a tap by command. With several games open, the answer says which one it is about."""
    in_play, who = request.services.in_play, request.who
    try:
        board = await in_play.command(who, verb, detail, phrasebook())
    except MoveError as error:
        found = await in_play.open_games(who.id)
        if len(found) < 2:
            raise
        which = say("Commands apply to your current game: {game}.", game=title(found[0]))
        raise Declined(f"{failure_text(error)}\n-# {which}") from None
    message = await show(request, board)
    if board.waiting and not board.game.outcome:
        which = say(
            "Commands apply to this game. You also have another one waiting: {game}.",
            game=waiting_title(board.waiting[0]),
        )
        message.page.notes.append(which)
    return message
