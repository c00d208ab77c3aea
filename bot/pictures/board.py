"""What a board shows, worked out and drawn. Run as a module, it does so for an `Painter`."""

import os
import pickle
from contextlib import suppress
from typing import NamedTuple

from bot.workers.child import receive, send, take_pipes
from engine.cards import Card
from engine.finish import can_finish
from engine.moves import Move
from engine.position import Position
from engine.stuck import is_stuck
from engine.view import view_of
from render.board import draw_board, warm
from render.text import alt_text, board_text
from render.themes import THEMES
from render.win import draw_win

READY = b"The painter is ready."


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
        return Painting(draw_win(theme, facts), alt)
    view, finishes = view_of(position), playing and can_finish(position)
    stuck = playing and not finishes and is_stuck(position)
    if theme is None:
        return Painting(None, board_text(view), finishes, stuck)
    png = draw_board(view, theme, moved=moved, hint=arrow)
    return Painting(png, alt_text(view), finishes, stuck)


def main() -> None:
    orders, paintings = take_pipes()
    for theme in THEMES:
        warm(theme)
    # The pipes close however the bot ends.
    with suppress(EOFError, OSError):
        paintings.write(READY)
        paintings.flush()
        while True:
            order, painting = receive(orders), None
            # The bot then paints this one itself, and so meets the error where it can be logged.
            with suppress(Exception):
                painting = tuple(paint(pickle.loads(order)))
            send(paintings, pickle.dumps(painting))
    os._exit(0)  # an orderly exit would try the broken pipe again, and complain


if __name__ == "__main__":
    main()
