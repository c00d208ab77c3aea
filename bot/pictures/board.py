"""What a board shows, worked out and drawn."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from bot.pictures.captions import captions
from bot.pictures.picture import Picture
from bot.words.markup import PLAIN
from bot.words.piles import alt_text, board_text
from bot.words.saying import say, say_as, speaking
from engine.cards import Card
from engine.finish import can_finish
from engine.moves import Move
from engine.position import Position
from engine.stuck import is_stuck
from engine.view import View, view_of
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


class Order(NamedTuple):
    position: Position
    theme: str | None  # None for text only
    moved: tuple[Card, ...] = ()
    arrow: Move | None = None
    facts: tuple[tuple[str, str], ...] = ()  # for a win's picture
    playing: bool = False  # only then does anyone ask whether it can finish or is stuck


class Painting(NamedTuple):
    png: bytes | None
    words: str  # the picture's alt text, or the board as text
    can_finish: bool = False
    stuck: bool = False


def paint(order: Order) -> Painting:
    position, theme, moved, arrow, facts, playing = order
    if position.won:
        if theme is None:
            return Painting(None, "")
        alt = f"A win: all 52 cards are home. {', '.join(map(' '.join, facts))}."
        return Painting(draw_win(theme, facts, captions()), alt)
    view, finishes = view_of(position), playing and can_finish(position)
    stuck = playing and not finishes and is_stuck(position)
    if theme is None:
        return Painting(None, board_text(view, False), finishes, stuck)
    png = draw_board(view, theme, captions=captions(), moved=moved, hint=arrow)
    return Painting(png, alt_text(view, False), finishes, stuck)
