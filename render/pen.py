"""Smooth shapes: Pillow has no anti-aliasing, so a pen draws large and scales down."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from PIL import Image, ImageDraw

from render.themes import Colour

Point: TypeAlias = tuple[float, float]
Area: TypeAlias = tuple[float, float, float, float]

_CURVE_STEPS = 10


@lru_cache(maxsize=256)
def trace(path: str) -> tuple[Point, ...]:
    """The points along a path in SVG's notation, with absolute M, L, Q and C only."""
    points: list[Point] = []
    for command, text in re.findall(r"([MLQC])([^MLQC]+)", path):
        numbers = [float(number) for number in text.split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command in "ML":
            points += given
        else:
            controls = [points[-1], *given]
            points += [_bezier(controls, (n + 1) / _CURVE_STEPS) for n in range(_CURVE_STEPS)]
    return tuple(points)


def _bezier(points: list[Point], t: float) -> Point:
    while len(points) > 1:
        points = [
            (x + (next_x - x) * t, y + (next_y - y) * t)
            for (x, y), (next_x, next_y) in pairwise(points)
        ]
    return points[0]


def flipped(points: Sequence[Point], axis: float = 50) -> tuple[Point, ...]:
    return tuple((2 * axis - x, y) for x, y in points)


def symmetric(path: str, axis: float = 50) -> tuple[Point, ...]:
    """The whole outline of which `path` is one half."""
    half = trace(path)
    return half + flipped(half, axis)[::-1]


class Pen:
    """Draws on a sheet `size` units large, where a unit ends up `zoom` pixels long."""

    def __init__(
        self, size: tuple[int, int], ground: Colour | None = None, zoom: int = 1, fine: int = 4
    ) -> None:
        self._fine, self._scale = fine, fine * zoom
        large = (size[0] * self._scale, size[1] * self._scale)
        self._sheet = Image.new("RGB", large, ground) if ground else Image.new("RGBA", large)
        self._draw = ImageDraw.Draw(self._sheet)

    def shape(
        self, outline: str | Sequence[Point], fill: Colour, line: Colour | None = None
    ) -> None:
        points = trace(outline) if isinstance(outline, str) else outline
        self._draw.polygon(self._scaled(points), fill)
        if line:
            self.line([*points, points[0]], line)

    def line(self, path: str | Sequence[Point], colour: Colour, width: float = 1) -> None:
        points = trace(path) if isinstance(path, str) else path
        joint = "curve" if width * self._scale > 7 else None  # slow, and unseen on a thin line
        self._draw.line(self._scaled(points), colour, round(width * self._scale), joint)

    def dot(
        self, x: float, y: float, radius: float, fill: Colour | None, line: Colour | None = None,
        width: float = 1,
    ) -> None:  # fmt: skip
        area = self._area((x - radius, y - radius, x + radius, y + radius))
        self._draw.ellipse(area, fill, line, round(width * self._scale))

    def box(
        self, area: Area, radius: float, fill: Colour | None, line: Colour | None = None,
        width: float = 1,
    ) -> None:  # fmt: skip
        scale = self._scale
        self._draw.rounded_rectangle(
            self._area(area), round(radius * scale), fill, line, round(width * scale)
        )

    def image(self) -> Image.Image:
        return self._sheet.reduce(self._fine)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _area(self, area: Area) -> Area:
        left, top, right, bottom = (round(n * self._scale) for n in area)
        return left, top, right - 1, bottom - 1
