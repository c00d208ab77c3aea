"""Lays a view's cards and marks on the table, as palette indices."""

from collections.abc import Sequence

from PIL import Image

from engine.cards import Card, card_of
from engine.moves import Move
from engine.view import View
from render import layout, marks
from render.captions import Captions
from render.hint import lay_hint
from render.layout import COLUMN_X, COLUMN_Y, FOUNDATION_X, STOCK_X, TOP_Y, WASTE_X, Box
from render.sprites import MARGIN, Sprites
from render.tiles import lay
from render.tray import compose_tray


def marked_boxes(view: View, moved: Sequence[Card]) -> tuple[Box, ...]:
    """One box for each pile that holds a moved card, from the deepest such card to the top."""
    piles: dict[tuple[int, int], Box] = {}
    for card in moved:
        if spot := layout.locate(view, card):
            pile = spot.box[2:]
            piles[pile] = min(spot.box, piles.get(pile, spot.box))
    return tuple(sorted(piles.values()))


def compose(
    sprites: Sprites,
    view: View,
    captions: Captions,
    moved: Sequence[Card] = (),
    hint: Move | None = None,
    tray: bool = False,
) -> Image.Image:
    board = sprites.table.copy()
    lay_top_row(board, sprites, view, captions)
    lay_columns(board, sprites, view.hidden, view.face_up)
    for box in marked_boxes(view, moved):
        marks.ring(board, sprites.palette, sprites.theme.gold, box)
    if tray:
        above = compose_tray(sprites, view, captions)
        board = board.crop((0, -above.height, *board.size))
        board.paste(above)
    if hint is not None:
        lay_hint(board, sprites, view, hint)
    return board


def lay_top_row(board: Image.Image, sprites: Sprites, view: View, captions: Captions) -> None:
    y = TOP_Y - MARGIN
    can_recycle = not view.stock and view.waste > 0 and view.recycles_left != 0
    stock = sprites.stock(view.stock, can_recycle, view.recycles_left, captions)
    lay(board, stock, STOCK_X - MARGIN, y)
    if not view.fan:
        lay(board, sprites.waste, WASTE_X - MARGIN, y)
    for n, card in enumerate(view.fan):
        on_top = n == len(view.fan) - 1
        tile = (sprites.on_tray if on_top else sprites.fanned)[card]
        mask = sprites.fan_mask if on_top else sprites.fanned_mask
        lay(board, tile, WASTE_X - MARGIN + n * layout.FAN_STEP, y, mask if n else None)
    for s, height in enumerate(view.foundations):
        tile = sprites.on_tray[card_of(height, s)] if height else sprites.foundations[s]
        lay(board, tile, FOUNDATION_X[s] - MARGIN, y)


def lay_columns(
    board: Image.Image,
    sprites: Sprites,
    hidden: tuple[int, ...],
    face_up: tuple[bytes, ...],
    first_row: int = 0,
) -> None:
    """`board` is the canvas from `first_row` down."""
    for left, down, pile in zip(COLUMN_X, hidden, face_up, strict=True):
        x, tops = left - MARGIN, layout.card_tops(down, len(pile))
        head, tiles, mask = COLUMN_Y - MARGIN - first_row, sprites.on_felt, sprites.last_mask
        if not tops:
            lay(board, sprites.column, x, head, mask)
        elif down:
            lay(board, sprites.backs(down, tops[1] - tops[0]), x, head)
            tiles, mask = sprites.on_back, sprites.last_mask_on_card
        for card, top in zip(pile, tops[down:], strict=True):
            lay(board, tiles[card], x, top - MARGIN - first_row, mask if top == tops[-1] else None)
            tiles, mask = sprites.on_face, sprites.last_mask_on_card
