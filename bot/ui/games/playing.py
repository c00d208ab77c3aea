"""Starting and playing games."""

from contextlib import nullcontext
from functools import partial

from bot.play.games.boards import Board
from bot.play.games.starts import short_deal
from bot.play.games.verbs import Tap, Verb
from bot.ui.core.errors import Declined
from bot.ui.core.failures import explain
from bot.ui.core.ids import Action, Route, action
from bot.ui.core.messages import ids_by_row
from bot.ui.core.request import Request
from bot.ui.core.screen import Editor, Screen
from bot.ui.core.stale import TOKEN_SECONDS
from bot.ui.games.board import board_screen
from bot.ui.games.buttons import count_move_rows, resume_button
from bot.words.boards import last_mover
from bot.words.games import title, waiting_title
from bot.words.saying import say
from bot.words.typed import phrasebook
from engine.errors import MoveError
from engine.rules import Difficulty, Rules, Scoring


async def show(request: Request, board: Board, in_place: bool = False) -> Screen:
    """A board in answer to its player, which follows the game to its deadline."""
    tapped, game = request.interaction.message if in_place else None, board.game
    move_rows = count_move_rows(row[0] for row in ids_by_row(tapped)) if tapped else 0
    async with request.for_everyone(board.team.coop.server_id) if board.team else nullcontext():
        screen = await board_screen(request.services, board, in_place, move_rows)
    watched = request.stale.before_deadline

    def watch(edit: Editor) -> None:
        watched[game.id] = edit

    if game.outcome:
        watched.pop(game.id, None)
    elif game.deadline and game.deadline - request.services.clock() < TOKEN_SECONDS:
        screen.on_answered = watch
    return screen


async def tap(request: Request, game_id: int, version: int, verb: Verb, detail: str) -> Screen:
    services, tapped = request.services, request.interaction.message
    board = await services.taps.tap(request.who, Tap(game_id, version, verb, detail))
    if board.team is None:
        return await show(request, board, in_place=True)
    coop, game = board.team.coop, board.game
    if tapped is not None and tapped.id == coop.message_id:
        request.stale.coop_shown(game.id, game.version, game.outcome)
    screen = await show(request, board, in_place=True)
    if board.answer.late:
        told = [say("Another tap got there first, so yours made no move.")]
        if mover := last_mover(board):
            told.append(say("Last move by **{name}**.", name=mover))
        screen.then = Screen(" ".join(told))
    if coop.message_id is None and not game.outcome:
        request.stale.coop_shown(game.id, game.version, game.outcome)
        async with request.for_everyone(coop.server_id):
            await request.keep_live(screen, partial(services.coops.shown_in, game.id))
    return screen


async def command(request: Request, verb: Verb, detail: str = "") -> Screen:
    """With several games open, the answer says which one it is about."""
    in_play, who = request.services.in_play, request.who
    try:
        board = await in_play.command(who, verb, detail, phrasebook())
    except MoveError as error:
        games = await in_play.open_games(who.id)
        if len(games) < 2:
            raise
        which = say("Commands act on your game in play: {game}.", game=title(games[0]))
        raise Declined(f"{explain(error)[1].text}\n-# {which}") from None
    screen = await show(request, board)
    if board.waiting and not board.game.outcome:
        which = say(
            "Commands act on this game, the one in play. Waiting: {game}.",
            game=waiting_title(board.waiting[0]),
        )
        screen.text += f"\n-# {which}"
    return screen


async def play(request: Request) -> Screen:
    return await show(request, await request.services.in_play.show(request.who))


async def resume(request: Request, game_id: int) -> Screen:
    return await show(request, await request.services.in_play.resume(request.who, game_id))


async def new_command(
    request: Request,
    draw: int | None,
    scoring: str | None,
    passes: int | None,
    difficulty: str | None,
    deal: str | None,
) -> Action:
    draw = await request.services.players.draw_of(request.who, draw)
    rules = Rules.of(draw, passes, scoring or Scoring.STANDARD)
    grade = Difficulty(difficulty) if difficulty else None
    chosen = "" if deal is None else short_deal(deal, phrasebook())
    return action(Route.NEW, rules.draw, rules.passes, rules.scoring, grade, chosen)


async def new(
    request: Request,
    draw: int,
    passes: int | None,
    scoring: Scoring,
    difficulty: Difficulty | None,
    deal: str,
) -> Screen:
    rules = Rules.of(draw, passes, scoring)
    return await show(
        request, await request.services.starts.new(request.who, rules, difficulty, deal)
    )


async def keep(request: Request, game_id: int = 0) -> Screen:
    """The no to "Replace it?". The game may have ended since that was asked."""
    if not game_id:  # an older question, which doesn't say what it was about
        return Screen(say("Nothing has changed. `/solitaire play` shows your game."), in_place=True)
    games = await request.services.in_play.open_games(request.who.id)
    kept = next((game for game in games if game.id == game_id), None)
    if kept is None:
        text = say("That game has ended since I asked. `/solitaire play` shows what you have now.")
        return Screen(text, in_place=True)
    return Screen(say("Kept: {game}.", game=title(kept)), [[resume_button(kept)]], in_place=True)


async def try_deal(request: Request, game_id: int) -> Screen:
    return await show(request, await request.services.starts.challenge(request.who, game_id))


async def play_on(request: Request, game_id: int, moves: int) -> Screen:
    return await show(request, await request.services.starts.play_on(request.who, game_id, moves))
