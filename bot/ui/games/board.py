"""The board message: text, picture and buttons."""

from bot.pictures.board import board_picture, win_picture
from bot.play.games.boards import Board
from bot.play.services import Services
from bot.store.accounts.players import Player
from bot.store.games import Kind
from bot.ui.accounts.table import with_table_button
from bot.ui.core.screen import Attachment, Screen
from bot.ui.games import buttons
from bot.words import boards, together
from bot.words.games import title, win_facts
from bot.words.piles import board_text
from bot.words.saying import say
from engine.cards import Card
from engine.moves import DRAW, Move
from engine.solver.hints import Hint, HintButton
from engine.view import View


async def board_screen(services: Services, board: Board, in_place: bool = False) -> Screen:
    lines = [boards.heading(board), *(_ended(board) if board.ending else _playing(board))]
    screen = Screen(
        "\n".join(filter(None, lines)),
        buttons.rows(board),
        details="\n".join(together.contributions(board.team.coop)) if board.team else "",
        private=board.private,
        in_place=in_place,
    )
    if services.host.table_url and (board.team is None or board.ending is None):
        screen.rows = with_table_button(screen.rows, shared=board.team is not None)
    owner, answer = board.owner, board.answer
    if not board.game.won:
        await add_cards(services, screen, board.view, owner, answer.moved, _arrow(answer.hint))
    elif not owner.text_only:
        picture = await win_picture(services, owner.theme, win_facts(board.game))
        screen.attachment = Attachment(*picture)
    return screen


async def add_cards(
    services: Services,
    screen: Screen,
    view: View,
    viewer: Player,
    moved: tuple[Card, ...] = (),
    arrow: Move | None = None,
) -> None:
    """As a picture or as text, whichever the viewer has chosen."""
    if viewer.text_only:
        screen.text += f"\n{board_text(view, viewer.tray)}"
        return
    picture = await board_picture(
        services, view, viewer.theme, moved=moved, arrow=arrow, tray=viewer.tray
    )
    screen.attachment, screen.without_file = Attachment(*picture), picture.alt


def _arrow(hint: Hint | None) -> Move | None:
    if hint is None or hint.button is HintButton.FINISH:
        return None
    return hint.offer.move if hint.offer else DRAW


def _playing(board: Board) -> list[str]:
    return [boards.latest(board), together.turns(board.team) if board.team else ""]


def _ended(board: Board) -> list[str]:
    game, ending = board.game, board.ending
    assert ending is not None
    told = [boards.how_it_ended(board)]
    if game.kind is Kind.RACE and game.contest:
        told.append(say("Tap **Standings** for your place in the race."))
    lines = [" ".join(told), *boards.comparison(board, ending)]
    if board.waiting:
        lines.append(say("**Resume** brings back: {game}.", game=title(board.waiting[0])))
    if ending.deal is not None:
        lines.append("-# " + say("Deal `{deal}`", deal=ending.deal))
    return lines
