"""A theme's pictures as palette indices, ready to be copied onto a board.

A tile is opaque: it holds a card, its shadow and whatever shows past its round corners.
"""

import threading
from functools import lru_cache

from PIL import Image

from render import table
from render.captions import Captions
from render.cards import CardArt
from render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER, FAN_STEP
from render.palette import Palette
from render.pen import Pen
from render.themes import BLACK, WHITE, Colour, Theme, mix, theme_named

MARGIN = 1  # of a tile, left of and above its card
TILE = (CARD_WIDTH + 2 * MARGIN, CARD_HEIGHT + MARGIN + 3)

_built: dict[str, "Sprites"] = {}
_lock = threading.Lock()


def sprites_for(theme: str) -> "Sprites":
    if theme not in _built:
        with _lock:
            if theme not in _built:
                _built[theme] = Sprites(theme_named(theme))
    return _built[theme]


class Sprites:
    def __init__(self, theme: Theme) -> None:
        self.theme, self.palette = theme, Palette(theme)
        self.table = table.bare_table(theme, self.palette)
        art = CardArt(theme)
        self.back = art.back()
        faces = [art.face(card) for card in range(52)]
        felt, tray = _ground(theme.felt), _ground(theme.tray)
        # Each list is indexed by card, and ends with the back.
        cards = [*faces, self.back]
        self.on_felt = self._tiles(cards, felt)
        self.on_back = self._tiles(cards, _overlapped(felt, self.back))
        self.on_face = self._tiles(faces, _overlapped(felt, faces[7]))
        # The felt dims toward its foot, so a column's last tile can't bring its own.
        self.last_mask = _ground(WHITE).convert("L").point(lambda grey: 255 * (grey < 224), "1")
        self.last_mask_on_card = self.last_mask.copy()
        self.last_mask_on_card.paste(255, (0, 0, TILE[0], CORNER + MARGIN))
        self.on_tray = self._tiles(faces, tray)
        left_side = tray.crop((0, 0, FAN_STEP + MARGIN + CORNER, TILE[1]))
        self.fanned = self._tiles([art.fanned(card) for card in range(52)], left_side)
        # In the fan, a card's left corners lie on the card before.
        self.fan_mask = Image.new("1", TILE, 1)
        self.fan_mask.paste(0, (0, 0, MARGIN + CORNER, TILE[1]))
        self.fan_mask.paste(1, (MARGIN, MARGIN), self.back.getchannel("A").point(_solid, "1"))
        self.fanned_mask = self.fan_mask.crop((0, 0, *left_side.size))
        self._bare_tray = Image.new("RGB", TILE, theme.tray)
        self._tray = tray
        places = [table.foundation_place(theme, suit) for suit in range(4)]
        *self.foundations, self.waste = self._tiles(
            [*places, table.waste_place(theme)], self._bare_tray
        )
        (self.column,) = self._tiles(
            [table.column_place(theme)], Image.new("RGB", TILE, theme.felt)
        )
        self.stock = lru_cache(maxsize=256)(self._stock)
        self.backs = lru_cache(maxsize=48)(self._backs)

    def _backs(self, count: int, step: int) -> Image.Image:
        """A column's face-down cards, down to where its first face-up card begins."""
        backs = Image.new("L", (TILE[0], count * step))
        for n in range(count):
            backs.paste((self.on_back if n else self.on_felt)[-1], (0, n * step))
        return backs

    def _stock(
        self, count: int, can_recycle: bool, recycles_left: int | None, captions: Captions
    ) -> Image.Image:
        pile = table.stock_pile(self.theme, self.back, count, can_recycle, recycles_left, captions)
        return self._tiles([pile], self._tray if count else self._bare_tray)[0]

    def _tiles(self, cards: list[Image.Image], ground: Image.Image) -> list[Image.Image]:
        """Each card laid on `ground`, and cut to its size."""
        width, height = ground.size
        sheet = Image.new("RGB", (width, height * len(cards)))
        for n, card in enumerate(cards):
            sheet.paste(ground, (0, n * height))
            sheet.paste(card, (MARGIN, n * height + MARGIN), card)
        matched = self.palette.match(sheet)
        return [matched.crop((0, n * height, width, (n + 1) * height)) for n in range(len(cards))]


def _solid(alpha: int) -> int:
    return 255 * (alpha > 110)


def _ground(colour: Colour) -> Image.Image:
    """A card's shadow on the table."""
    pen = Pen(TILE, colour)
    pen.box((0, 1, *TILE), CORNER + 2, mix(colour, BLACK, 0.25))
    pen.box((1, 1, TILE[0] - 1, TILE[1] - 1.5), CORNER, mix(colour, BLACK, 0.5))
    return pen.image()


def _overlapped(ground: Image.Image, card: Image.Image) -> Image.Image:
    """The ground of a card whose top corners lie on `card`."""
    side = ground.crop((0, 40, TILE[0], 41))
    side.paste(card.crop((0, 40, CARD_WIDTH, 41)).convert("RGB"), (MARGIN, 0))
    ground = ground.copy()
    ground.paste(side.resize((TILE[0], CORNER + MARGIN), Image.Resampling.NEAREST))
    return ground
