"""The tray above the board: the waste and then the stock, as small cards in drawing order."""

from functools import lru_cache

from PIL import Image

from engine.cards import Card
from engine.view import View
from render.captions import Captions
from render.cards import SMALL, CardArt
from render.layout import WIDTH, Box
from render.lettering import write_within
from render.pen import Pen
from render.sprites import Sprites
from render.themes import BLACK, Colour, Theme, mix
from render.tiles import lay

HEIGHT = 104
_LEFT, _STEP, _GAP = 5, SMALL[0] + 1, 14  # the gap parts the waste from the stock
_CARD_Y = 26
_MARK_Y = _CARD_Y + SMALL[1] + 2
_LABEL = (120, 23)


def card_box(view: View, card: Card) -> Box | None:
    """Where a seen stock or waste card lies in the tray."""
    at = (view.waste_cards + view.seen_stock).find(card) if 0 <= card < 52 else -1
    if at < 0:
        return None
    left = _left(view, at)
    return left, _CARD_Y, left + SMALL[0], _CARD_Y + SMALL[1]


def compose_tray(sprites: Sprites, view: View, captions: Captions) -> Image.Image:
    tiles = tiles_for(sprites)
    tray = tiles.bare.copy()
    for at, card in enumerate(view.waste_cards + view.seen_stock):
        left = _left(view, at)
        lay(tray, tiles.faces[card], left, _CARD_Y)
        if view.draw > 1 and card in view.reachable:
            lay(tray, tiles.mark, left, _MARK_Y)
    waste, count = len(view.waste_cards), len(view.waste_cards) + view.stock
    for at in range(waste + len(view.seen_stock), count):
        lay(tray, tiles.back, _left(view, at), _CARD_Y)
    middle = _LEFT + waste * _STEP + _GAP // 2
    tray.paste(tiles.gold, (middle - 2, 3, middle + 2, HEIGHT - 5))
    # A label that has no room is left out, and the other one then tells the two sides apart.
    label = _label(sprites, captions.waste)
    if waste and (left := middle - 8 - label.width) >= 0:
        lay(tray, label, left, 1)
    label = _label(sprites, captions.stock)
    if middle + 8 + label.width <= WIDTH:
        lay(tray, label, middle + 8, 1)
    return tray


def _left(view: View, at: int) -> int:
    return _LEFT + at * _STEP + (_GAP if at >= len(view.waste_cards) else 0)


class _Tiles:
    def __init__(self, sprites: Sprites) -> None:
        theme, palette = sprites.theme, sprites.palette
        ground, self.gold, trim = palette.indices(
            [_ground(theme), theme.gold, mix(theme.rail, theme.gold, 0.75)]
        )
        self.bare = Image.new("L", (WIDTH, HEIGHT), ground)
        self.bare.paste(trim, (0, HEIGHT - 1, WIDTH, HEIGHT))
        art = CardArt(theme)
        pen = Pen((SMALL[0], 12))
        pen.shape("M 15 0 L 27 12 L 3 12", theme.gold)
        *self.faces, self.back, self.mark = (
            palette.match(_laid_on(_ground(theme), picture))
            for picture in (*map(art.small_face, range(52)), art.small_back(), pen.image())
        )


@lru_cache(maxsize=3)
def tiles_for(sprites: Sprites) -> _Tiles:
    return _Tiles(sprites)


def _ground(theme: Theme) -> Colour:
    return mix(theme.rail, BLACK, 0.5)


def _laid_on(ground: Colour, picture: Image.Image) -> Image.Image:
    sheet = Image.new("RGB", picture.size, ground)
    sheet.paste(picture, mask=picture)
    return sheet


@lru_cache(maxsize=64)
def _label(sprites: Sprites, text: str) -> Image.Image:
    cover = Image.new("L", _LABEL)
    write_within(cover, (1, 18), text, 21, 255, _LABEL[0] - 2, "ls")
    left, _, right, _ = cover.getbbox() or (0, 0, 1, 0)
    sheet = Image.new("RGB", _LABEL, _ground(sprites.theme))
    sheet.paste(sprites.theme.chalk, mask=cover)
    return sprites.palette.match(sheet.crop((left, 0, right, _LABEL[1])))
