"""The pictures of a board and of a win."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from bot.pictures.captions import captions
from bot.pictures.picture import Picture
from bot.words.markup import PLAIN
from bot.words.piles import alt_text
from bot.words.saying import say, say_as, speaking
from engine.cards import Card
from engine.moves import Move
from engine.view import View
from render.board import draw_board
from render.win import draw_win

if TYPE_CHECKING:
    from bot.play.services import Services


async def board_picture(
    services: "Services",
    view: View,
    theme: str,
    *,
    moved: Sequence[Card] = (),
    arrow: Move | None = None,
    tray: bool = False,
) -> Picture:
    """The board with the `moved` cards ringed. `tray` adds the seen stock and waste cards."""
    draw = partial(draw_board, captions=captions(), moved=tuple(moved), hint=arrow, tray=tray)
    png = await services.painter.run(draw, view, theme)
    return Picture(png, "board.png", alt_text(view, tray))


async def win_picture(
    services: "Services", theme: str, facts: Sequence[tuple[str, str]]
) -> Picture:
    """A win, over up to four (label, value) pairs without markup."""
    with speaking(markup=PLAIN):
        listed = say_as("between facts in a list", ", ").join(
            say_as("a fact, as in Score 685", "{label} {value}", label=label, value=value)
            for label, value in facts
        )
        if facts:
            alt = say("A win: all 52 cards are home. {facts}.", facts=listed)
        else:
            alt = say("A win: all 52 cards are home.")
    png = await services.painter.run(draw_win, theme, tuple(facts), captions())
    return Picture(png, "win.png", alt)
