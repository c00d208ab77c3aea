"""The board message: status, picture and buttons."""

from bot.pictures.board import Order, Painting, paint
from bot.play.games.boards import Table
from bot.store.accounts.players import Player
from bot.ui.core.screen import Attachment, Screen
from bot.ui.games import buttons as controls
from bot.ui.games import status
from bot.workers.painter import Painter
from engine.moves import DRAW


async def board_screen(painter: Painter, table: Table, in_place: bool = False) -> Screen:
    saved, hint, position = table.saved, table.hint, table.saved.game.position
    arrow = (
        None if hint is None or hint.button == "finish" else hint.offer.move if hint.offer else DRAW
    )
    facts = tuple(status.facts(saved)) if position.won else ()
    order = Order(position, theme_of(table.owner), table.moved, arrow, facts, not saved.outcome)
    painting = await painter.run(paint, order)
    stuck, finishes = painting.stuck, painting.can_finish
    screen = Screen(
        status.status(table, stuck, finishes),
        controls.ended(table) if saved.outcome else controls.playing(table, stuck, finishes),
        details=status.contributions(table.coop) if table.coop else "",
        private=saved.shares_cards and table.secret,
        in_place=in_place,
    )
    return with_painting(screen, painting, "win.png" if position.won else "board.png")


def theme_of(viewer: Player) -> str | None:
    return None if viewer.text_only else viewer.theme


def with_painting(screen: Screen, painting: Painting, name: str = "board.png") -> Screen:
    if painting.png is not None:
        screen.attachment = Attachment(painting.png, name, painting.words)
    elif painting.words:
        screen.text += f"\n{painting.words}"
    return screen
