"""Every card and empty place of a theme on one sheet, for a browser to cut them from."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from engine.cards import SUITS, code
from render import table
from render.cards import CardArt
from render.layout import CARD_HEIGHT, CARD_WIDTH
from render.palette import Palette
from render.themes import Colour, Theme, theme_named

_ZOOM = 2  # 200 pixels: enough for a card 66 CSS pixels wide on a 3x screen, or 100 on a 2x
_GUTTER = 4  # so that a scaled cell takes no colour from its neighbours
_COLUMNS = 13
# The backs that a player may choose in place of the theme's: their ground and their pattern.
_OTHER_BACKS: dict[str, tuple[Colour, Colour]] = {
    "back-red": ((140, 26, 38), (196, 84, 88)),
    "back-orange": ((168, 78, 14), (222, 142, 66)),
    "back-black": ((24, 24, 28), (104, 92, 60)),
}
BACKS = ("back", *_OTHER_BACKS)


class CardSheet(NamedTuple):
    """Lengths are in the picture's pixels."""

    data: bytes
    media_type: str
    size: tuple[int, int]
    card_size: tuple[int, int]  # of every cell
    cells: Mapping[str, tuple[int, int]]  # top left corners, by name


@cache
def card_sheet(theme: str) -> CardSheet:
    """Slow on a theme's first use, so call it off the event loop.

    The cells are `AC` to `KS`, `fan-AC` to `fan-KS` for cards that show only their left side,
    the `BACKS`, `waste`, `column`, `recycle`, `spent`, and `foundation-C` to `foundation-S`.
    """
    colours = theme_named(theme)
    pictures, backs = _pictures(colours), _other_backs(colours)
    width, height = CARD_WIDTH * _ZOOM, CARD_HEIGHT * _ZOOM
    across, down = width + _GUTTER, height + _GUTTER
    cells = {
        name: (n % _COLUMNS * across + _GUTTER // 2, n // _COLUMNS * down + _GUTTER // 2)
        for n, name in enumerate(pictures | backs)
    }
    sheet = Image.new("RGBA", (_COLUMNS * across, -(-len(cells) // _COLUMNS) * down))
    for name, picture in pictures.items():
        sheet.paste(picture, cells[name])
    sheet = _matched(sheet, colours)
    for name, picture in backs.items():
        sheet.paste(picture, cells[name])
    out = BytesIO()
    sheet.save(out, "WEBP", lossless=True, quality=30, method=2)  # lossy would blur red ink
    return CardSheet(out.getvalue(), "image/webp", sheet.size, (width, height), cells)


def _pictures(theme: Theme) -> dict[str, Image.Image]:
    art = CardArt(theme, _ZOOM)
    by_suit = sorted(range(52), key=lambda card: card % 4)
    return {
        **{code(card): art.face(card) for card in by_suit},
        **{f"fan-{code(card)}": art.fanned(card) for card in by_suit},
        "back": art.back(),
        "waste": table.waste_place(theme, _ZOOM),
        "column": table.column_place(theme, _ZOOM),
        "recycle": table.stock_place(theme, True, _ZOOM),
        "spent": table.stock_place(theme, False, _ZOOM),
        **{
            f"foundation-{letter}": table.foundation_place(theme, suit, _ZOOM)
            for suit, letter in enumerate(SUITS)
        },
    }


def _other_backs(theme: Theme) -> dict[str, Image.Image]:
    recoloured = {
        name: replace(theme, back=ground, back_pattern=pattern)
        for name, (ground, pattern) in _OTHER_BACKS.items()
    }
    return {name: _matched(CardArt(one, _ZOOM).back(), one) for name, one in recoloured.items()}


def _matched(sheet: Image.Image, theme: Theme) -> Image.Image:
    """Reduce a picture to the board's own colours, which compress well."""
    palette = Palette(theme)
    matched = palette.coloured(palette.match(sheet.convert("RGB"))).convert("RGB")
    matched.putalpha(sheet.getchannel("A"))
    return matched


def theme_colours(theme: Theme) -> dict[str, str]:
    named: dict[str, Colour] = {
        field.name: getattr(theme, field.name) for field in fields(theme) if field.type == Colour
    }
    named |= {f"ink-{letter}": ink for letter, ink in zip(SUITS, theme.inks, strict=True)}
    return {name.replace("_", "-"): "#" + bytes(colour).hex() for name, colour in named.items()}
