"""What the podium, the statistics and the graphs share: a heading, fitted text and the encoding."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from render.fonts import SANS
from render.lettering import fitted, printable, write
from render.pen import Pen
from render.themes import Colour, Theme, mix

WIDTH = 768


class Label(NamedTuple):
    """What `write_within` needs. Words are written last, once the shapes are scaled down."""

    at: tuple[float, float]
    text: str
    size: int
    colour: Colour
    width: float
    anchor: str = "ms"


def lay_heading(pen: Pen, theme: Theme, height: int) -> None:
    pen.box((0, 0, WIDTH, height), 0, theme.rail)
    pen.box((0, height - 3, WIDTH, height), 0, mix(theme.rail, theme.gold, 0.75))


def write_fitted(
    sheet: Image.Image,
    at: tuple[float, float],
    text: str,
    width: float,
    sizes: tuple[int, int],
    colour: Colour,
) -> None:
    """Centre anyone's text on `at`, as large as `width` allows between the two `sizes`."""
    line, size = fitted(printable(text), width, *sizes)
    write(sheet, at, line, size, colour, face=SANS)


def encoded(sheet: Image.Image) -> bytes:
    out = BytesIO()
    sheet.save(out, "PNG", compress_level=4)
    return out.getvalue()
