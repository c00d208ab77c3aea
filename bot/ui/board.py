"""The board message: status, picture and buttons."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.play.tables import Table
from bot.store.players import Player
from bot.ui import controls, status
from bot.ui.screen import Attachment, Screen
from engine.cards import Card
from engine.finish import can_finish
from engine.moves import DRAW, Move
from engine.position import Position
from engine.stuck import is_stuck
from engine.view import view_of
from render.board import draw_board
from render.text import alt_text, board_text
from render.win import draw_win

# More threads would only fight over the interpreter's lock, and each keep memory of its own.
_EASEL = ThreadPoolExecutor(1, "boards")


async def board_screen(table: Table, in_place: bool = False) -> Screen:
    screen = await asyncio.get_running_loop().run_in_executor(_EASEL, _compose, table)
    screen.in_place = in_place
    return screen


def show_position(
    screen: Screen,
    position: Position,
    viewer: Player,
    moved: tuple[Card, ...] = (),
    arrow: Move | None = None,
) -> Screen:
    """Add a position to a screen, as a picture or as text. Call this off the event loop."""
    view = view_of(position)
    if viewer.text_only:
        screen.text += f"\n{board_text(view)}"
    else:
        picture = draw_board(view, viewer.theme, moved=moved, hint=arrow)
        screen.attachment = Attachment(picture, "board.png", alt_text(view))
    return screen


def _compose(table: Table) -> Screen:
    saved, owner, position = table.saved, table.owner, table.saved.game.position
    playing = not saved.outcome
    finishes = playing and can_finish(position)
    stuck = playing and not finishes and is_stuck(position)
    screen = Screen(
        status.status(table, stuck, finishes),
        controls.playing(table, stuck, finishes) if playing else controls.ended(table),
        details=status.contributions(table.coop) if table.coop else "",
        private=saved.shares_cards and table.secret,
    )
    if not position.won:
        hint = table.hint
        arrow = None if hint is None or hint.button == "finish" else hint.move or DRAW
        return show_position(screen, position, owner, table.moved, arrow)
    if not owner.text_only:
        facts = status.facts(saved)
        alt = f"A win: all 52 cards are home. {', '.join(map(' '.join, facts))}."
        screen.attachment = Attachment(draw_win(owner.theme, facts), "win.png", alt)
    return screen
