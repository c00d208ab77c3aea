"""Rings and arrows, laid over a board of palette indices with smooth edges."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from render.layout import CORNER, Box
from render.palette import OUTLINE, Palette, ramp
from render.pen import Point
from render.themes import Colour

# A mark is drawn large in these greys and scaled down. The greys between them are its edges.
_OUTLINE, _FILL = 127, 255
_FINE = 3
_SLICE = 48
_REACH = 5  # of a ring, beyond its card
_SOLID = [255 * (grey > 95) for grey in range(256)]
_SOFT = [255 * (grey > 25) for grey in range(256)]


class _Stencil(NamedTuple):
    indices: Image.Image
    solid: Image.Image
    soft: Image.Image


def ring(board: Image.Image, palette: Palette, colour: Colour, box: Box) -> None:
    left, top, right, bottom = box
    for (x, y), stencil, shade in _ring(palette, colour, right - left, bottom - top):
        at = (left - _REACH + x, top - _REACH + y)
        if shade:
            _shade(board, palette, stencil, at)
        board.paste(stencil.indices, at, stencil.solid)


@lru_cache(maxsize=24)
def _ring_sheet(palette: Palette, colour: Colour, width: int) -> _Stencil:
    size = ((width + 2 * _REACH) * _FINE, 64 * _FINE)
    sheet = Image.new("L", size)
    draw = ImageDraw.Draw(sheet)
    # Thinner at the top, where it would cover the index of the card beneath.
    for inset, top, grey in ((0, 2, _OUTLINE), (1, 3, _FILL), (7, 8, 0)):
        edge = inset * _FINE
        area = (edge, top * _FINE, size[0] - edge - 1, size[1] - edge - 1)
        draw.rounded_rectangle(area, (CORNER + _REACH - inset) * _FINE, grey)
    return _stencil(sheet, palette, colour)


@lru_cache(maxsize=96)
def _ring(
    palette: Palette, colour: Colour, width: int, height: int
) -> list[tuple[tuple[int, int], _Stencil, bool]]:
    """A ring's two ends and two sides, so that its hollow middle costs nothing."""
    sheet = _ring_sheet(palette, colour, width)
    wide, end, side = width + 2 * _REACH, 16, 8
    between = height + 2 * _REACH - 2 * end

    def part(box: Box, tall: int) -> _Stencil:
        size = (box[2] - box[0], tall)
        return _Stencil(*(layer.resize(size, Image.Resampling.NEAREST, box) for layer in sheet))

    return [
        ((0, 0), part((0, 0, wide, end), end), False),
        ((0, end), part((0, 32, side, 33), between), False),
        ((wide - side, end), part((wide - side, 32, wide, 33), between), False),
        ((0, end + between), part((0, 64 - end, wide, 64), end), False),
    ]


def arrow(board: Image.Image, palette: Palette, colour: Colour, start: Point, tip: Point) -> None:
    """A bowed arrow. It is drawn in slices, since most of a long one's bounding box is empty."""
    outer, inner = _arrow_outline(start, tip, 2), _arrow_outline(start, tip, 0)
    edges = list(zip(outer, [*outer[1:], outer[0]], strict=True))
    heights = [y for _, y in outer]
    for top in range(int(min(heights)) - 1, int(max(heights)) + 1, _SLICE):
        xs = [
            x
            for (ax, ay), (bx, by) in edges
            if min(ay, by) <= top + _SLICE and max(ay, by) >= top
            for x in (ax, bx)
        ]
        if not xs:
            continue
        left = int(min(xs)) - 1
        sheet = Image.new("L", ((int(max(xs)) + 2 - left) * _FINE, _SLICE * _FINE))
        draw = ImageDraw.Draw(sheet)
        for points, grey in ((outer, _OUTLINE), (inner, _FILL)):
            fine = [
                (int(x * _FINE) - left * _FINE, int(y * _FINE) - top * _FINE) for x, y in points
            ]
            draw.polygon(fine, grey)
        stencil = _stencil(sheet, palette, colour)
        _shade(board, palette, stencil, (left, top))
        board.paste(stencil.indices, (left, top), stencil.solid)


def _arrow_outline(start: Point, tip: Point, grow: float) -> list[Point]:
    origin, end = complex(*start), complex(*tip)
    length = abs(end - origin)
    along = (end - origin) / length
    across = along * (1j if along.real > 0 else -1j)  # always bows downward
    control = (origin + end) / 2 + across * min(length * 0.14, 36)
    heading = (end - control) / abs(end - control)
    neck = end - heading * 30
    left, right = [], []
    for n in range(13):
        t = n / 12
        middle = (1 - t) ** 2 * origin + 2 * t * (1 - t) * control + t**2 * neck
        slope = (1 - t) * (control - origin) + t * (neck - control)
        slope /= abs(slope)
        middle -= slope * grow * (n in (0, 12))
        half = slope * 1j * (3 + 3.5 * math.sqrt(t) + grow)
        left.append(middle + half)
        right.append(middle - half)
    barb, base = heading * 1j * (18 + 1.8 * grow), neck - heading * grow
    points = [*left, base + barb, end + heading * 2 * grow, base - barb, *reversed(right)]
    return [(point.real, point.imag) for point in points]


@lru_cache(maxsize=8)
def _inks(palette: Palette, colour: Colour) -> bytes:
    blends = palette.indices(ramp(OUTLINE, colour, 4))
    return bytes(blends[max(0, round((grey - _OUTLINE) / 32))] for grey in range(256))


def _stencil(sheet: Image.Image, palette: Palette, colour: Colour) -> _Stencil:
    greys = sheet.reduce(_FINE)
    return _Stencil(
        greys.point(_inks(palette, colour)), greys.point(_SOLID, "1"), greys.point(_SOFT, "1")
    )


def _shade(board: Image.Image, palette: Palette, stencil: _Stencil, at: tuple[int, int]) -> None:
    under = board.crop((*at, at[0] + stencil.soft.width, at[1] + stencil.soft.height))
    board.paste(under.point(palette.shaded), at, stencil.soft)
