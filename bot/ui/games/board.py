"""The board message: text, picture and buttons."""

from bot.pictures.board import board_picture, win_picture
from bot.play.games.boards import Board
from bot.play.services import Services
from bot.store.games import Kind
from bot.ui.accounts.table import with_table_button
from bot.ui.core.screen import Attachment, Screen
from bot.ui.games import buttons
from bot.words import boards, dailies, together
from bot.words.games import waiting_title, win_facts
from bot.words.piles import board_text
from bot.words.saying import say


async def board_screen(
    services: Services, board: Board, in_place: bool = False, move_rows: int = 0
) -> Screen:
    lines = [boards.heading(board), *(_ended(board) if board.ending else _playing(board))]
    screen = Screen(
        "\n".join(filter(None, lines)),
        buttons.rows(board, move_rows),
        details="\n".join(together.contributions(board.team.coop)) if board.team else "",
        private=board.private,
        shared=board.team is not None,
        in_place=in_place,
    )
    if services.host.table_url and (board.team is None or board.ending is None):
        screen.rows = with_table_button(screen.rows, shared=board.team is not None)
    owner, answer = board.owner, board.answer
    if owner.text_only:
        screen.text += "" if board.game.won else f"\n{board_text(board.view, owner.tray)}"
    elif board.game.won:
        picture = await win_picture(services, owner.theme, win_facts(board.game))
        screen.attachment = Attachment(*picture)
    else:
        picture = await board_picture(
            services,
            board.view,
            owner.theme,
            moved=answer.moved,
            arrow=answer.arrow,
            tray=owner.tray,
        )
        screen.attachment, screen.without_file = Attachment(*picture), picture.alt
    return screen


def _playing(board: Board) -> list[str]:
    return [boards.latest(board), together.turns(board.team) if board.team else ""]


def _ended(board: Board) -> list[str]:
    game, ending = board.game, board.ending
    assert ending is not None
    told = [boards.how_it_ended(board)]
    if game.kind is Kind.RACE and game.contest:
        told.append(say("Tap **Standings** for your place in the race."))
    lines = [
        " ".join(told),
        dailies.standing_text(game, ending.daily),
        *boards.comparison(board, ending),
    ]
    if board.waiting:
        lines.append(say("**Resume** brings back: {game}.", game=waiting_title(board.waiting[0])))
    if ending.deal is not None:
        lines.append("-# " + say("Deal `{deal}`", deal=ending.deal))
    return lines
