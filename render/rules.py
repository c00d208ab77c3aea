"""The picture on the rules page: a board with its piles named."""

from typing import NamedTuple

from PIL import Image

from engine.view import View
from render import scene
from render.captions import Captions
from render.layout import CARD_WIDTH, COLUMN_X, FOUNDATION_X, STOCK_X, WASTE_X, WIDTH
from render.lettering import write_within
from render.pen import Pen
from render.png import png_within_limit
from render.sprites import sprites_for
from render.themes import BLACK, Theme

_LABEL_HEIGHT, _GAP = 40, 8
_BOARD_HEIGHT = 412  # down to just below a fresh deal's longest column


class PileNames(NamedTuple):
    stock: str
    waste: str
    home: str
    columns: str


def draw_rules(view: View, theme: str, names: PileNames, captions: Captions) -> bytes:
    """A PNG of the top of a board, with a label as wide as each group of piles."""
    sprites = sprites_for(theme)
    above = _labels(
        sprites.theme,
        (names.stock, STOCK_X, STOCK_X),
        (names.waste, WASTE_X, WASTE_X),
        (names.home, FOUNDATION_X[0], FOUNDATION_X[-1]),
    )
    below = _labels(sprites.theme, (names.columns, COLUMN_X[0], COLUMN_X[-1]))
    board = scene.compose(sprites, view, captions)
    picture = board.crop((0, -above.height, WIDTH, _BOARD_HEIGHT + below.height))
    picture.paste(sprites.palette.match(above))
    picture.paste(sprites.palette.match(below), (0, picture.height - below.height))
    return png_within_limit(picture, sprites.palette.rgb)


def _labels(theme: Theme, *labels: tuple[str, int, int]) -> Image.Image:
    """Draw a strip of labels, each given with the left edges of its first and last piles."""
    pen = Pen((WIDTH, _LABEL_HEIGHT + 2 * _GAP), theme.tray)
    for _, first, last in labels:
        pen.box((first, _GAP, last + CARD_WIDTH, _GAP + _LABEL_HEIGHT), 8, theme.gold)
    strip = pen.image().convert("RGB")
    for text, first, last in labels:
        width = last + CARD_WIDTH - first
        write_within(strip, (first + width / 2, _GAP + 30), text, 28, BLACK, width - 8)
    return strip
