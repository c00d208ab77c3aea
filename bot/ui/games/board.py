"""The board's message: its text, picture and buttons."""

from bot.pages import lesson
from bot.pages.help import table_button
from bot.pages.page import Audience, Page, Row
from bot.pages.results import result_page
from bot.pictures.board import board_picture, win_picture
from bot.play.games.boards import Board
from bot.play.services import Services
from bot.ui.core.message import Message
from bot.ui.games import buttons
from bot.ui.table import with_table_button
from bot.words import boards, together
from bot.words.games import win_facts
from bot.words.piles import board_text


async def board_message(services: Services, board: Board) -> Message:
    """Show an open game with its moves, or a finished one with its result."""
    team, owner, answer = board.team, board.owner, board.answer
    arrow, tray = answer.arrow, owner.tray
    if board.in_lesson:
        message = Message(page := lesson.step_page(board))
        arrow, tray = lesson.arrow(board), False
    elif board.ending is None:
        page = Page(boards.heading(board), [boards.latest(board)])
        table = [table_button(team is not None)] if services.host.table_url else []
        message = Message(page, buttons.rows(board, table))
        if team is not None:
            page.lines.append(together.turns(team))
            page.rows = [*map(Row, together.contributions(team.coop))]
    else:
        message = Message(page := result_page(board, board.ending))
        tray = False  # with it, a result would not fit a phone
    if not board.private:
        page.audience = Audience.CHANNEL if team else Audience.PUBLIC
    if services.host.table_url and team is None and board.ending is not None:
        message.controls, page.buttons = with_table_button(message.rows), ()
    if owner.text_only:
        page.lines.append("" if board.game.won else board_text(board.view, tray))
    elif board.game.won:
        page.picture = await win_picture(services, owner.theme, win_facts(board.game))
    else:
        page.picture = await board_picture(
            services,
            board.view,
            owner.theme,
            moved=answer.moved,
            arrow=arrow,
            tray=tray,
        )
        page.without_file = page.picture.alt
    return message
