"""Outlines of the suits and other signs, each in a square of 100 units."""

import math

from render.pen import Pen, Point, flipped, symmetric, trace
from render.themes import Colour

_STEM = "M 50 55 L 47 60 C 47 80 43 92 32 100 L 50 100"


def _circle(x: float, y: float, radius: float) -> tuple[Point, ...]:
    turns = (n * math.tau / 40 for n in range(40))
    return tuple((x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns)


_SUITS = (
    (
        _circle(50, 23, 23),
        _circle(23, 60, 23),
        _circle(77, 60, 23),
        symmetric("M 50 30 L 38 40 Q 43 47 36 48 L 44 66 L 50 66"),
        symmetric(_STEM),
    ),
    (symmetric("M 50 -1 Q 32 28 8 50 Q 32 72 50 101"),),
    (symmetric("M 50 24 C 45 10 37 3 26 3 C 11 3 1 15 1 31 C 1 56 32 70 50 100"),),
    (
        symmetric("M 50 -1 C 35 24 4 38 4 61 C 4 75 14 83 26 83 C 37 83 45 77 50 66"),
        symmetric(_STEM),
    ),
)
CROWN = symmetric("M 50 12 L 35 52 L 6 26 L 17 80 L 50 80")
_CUP = symmetric("M 50 4 L 22 4 C 22 40 28 56 44 62 L 44 78 L 30 84 L 30 96 L 50 96")
_HANDLE = trace("M 24 15 L 7 15 C 7 36 16 45 32 48")


def placed(points: tuple[Point, ...], x: float, y: float, size: float) -> list[Point]:
    """An outline scaled to `size` and centred on (x, y)."""
    return [(x + (a - 50) * size / 100, y + (b - 50) * size / 100) for a, b in points]


def pip(pen: Pen, suit: int, x: float, y: float, size: float, colour: Colour) -> None:
    for part in _SUITS[suit]:
        pen.shape(placed(part, x, y, size), colour)


def crown(pen: Pen, x: float, y: float, size: float, colour: Colour) -> None:
    pen.shape(placed(CROWN, x, y, size), colour)
    pen.shape(placed(((17, 85), (83, 85), (83, 95), (17, 95)), x, y, size), colour)
    for point in placed(((6, 24), (50, 11), (94, 24)), x, y, size):
        pen.dot(*point, size * 0.07, colour)


def trophy(pen: Pen, x: float, y: float, size: float, colour: Colour) -> None:
    pen.shape(placed(_CUP, x, y, size), colour)
    for handle in (_HANDLE, flipped(_HANDLE)):
        pen.line(placed(handle, x, y, size), colour, size * 0.07)


def star(x: float, y: float, outer: float, inner: float, rays: int) -> list[Point]:
    corners = ((n * math.pi / rays, inner if n % 2 else outer) for n in range(2 * rays))
    return [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in corners]


def infinity(x: float, y: float, reach: float) -> list[Point]:
    turns = (n * math.tau / 36 for n in range(38))
    return [(x + reach * math.sin(turn), y + reach * 0.42 * math.sin(2 * turn)) for turn in turns]


def recycle(pen: Pen, x: float, y: float, radius: float, colour: Colour) -> None:
    """An arrow that chases its tail."""

    def at(degrees: float, reach: float) -> Point:
        turn = math.radians(degrees)
        return x + radius * reach * math.sin(turn), y - radius * reach * math.cos(turn)

    sweep = range(80, 371, 10)
    tip = at(410, 0.95)
    outer, inner = [at(n, 1) for n in sweep], [at(n, 0.64) for n in sweep]
    pen.shape([*outer, at(370, 1.34), tip, at(370, 0.3), *reversed(inner)], colour)
