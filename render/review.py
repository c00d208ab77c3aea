"""A game's chances as a graph, alone or under the board at one of its decisions."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from PIL import Image

from engine.moves import Move
from engine.view import View
from render import graph
from render.captions import Captions
from render.graph import GraphWords
from render.lettering import write_within
from render.palette import OUTLINE
from render.pen import Pen, Point
from render.png import band_of, png_of
from render.poster import WIDTH, Label
from render.scene import compose
from render.sprites import Sprites, sprites_for

_MARGIN = 12
_APART = 40  # the middles of two decisions' discs


class Chances(NamedTuple):
    points: Sequence[tuple[int, float]]  # a move's number and the chance from 0 to 1, in order
    decisions: Sequence[int] = ()  # move numbers, marked 1, 2, 3 in the order given
    current: int | None = None  # the one of them that is stressed


def draw_chances(chances: Chances, theme: str, words: GraphWords) -> bytes:
    sprites = sprites_for(theme)
    return png_of([band_of(_panel(sprites, chances, words), thorough=True)], sprites.palette.rgb)


def draw_review(
    view: View,
    chances: Chances,
    theme: str,
    words: GraphWords,
    captions: Captions,
    arrow: Move | None = None,
    tray: bool = False,
) -> bytes:
    sprites = sprites_for(theme)
    parts = compose(sprites, view, captions, (), arrow, tray), _panel(sprites, chances, words)
    return png_of([band_of(part, thorough=True) for part in parts], sprites.palette.rgb)


def chance_at(chances: Chances, move: int) -> float:
    """The last chance known at that move."""
    known = bisect_right(chances.points, move, key=lambda point: point[0])
    return chances.points[max(known - 1, 0)][1]


def _panel(sprites: Sprites, chances: Chances, words: GraphWords) -> Image.Image:
    theme, first, last = sprites.theme, chances.points[0][0], chances.points[-1][0]

    def place(move: int, chance: float) -> Point:
        along = (min(max(move, first), last) - first) / max(last - first, 1)
        return graph.place(_MARGIN, along, chance)

    pen = Pen((WIDTH, graph.HEIGHT + 2 * _MARGIN), theme.rail, fine=2)
    labels = graph.lay_graph(pen, theme, _MARGIN, words, [place(*at) for at in chances.points])
    numbered = sorted((move, n) for n, move in enumerate(chances.decisions, 1))
    spots = [place(move, chance_at(chances, move)) for move, _ in numbered]
    middles = _spread_out(spots, place(last, 0)[0])
    for (move, _), (x, y), middle in zip(numbered, spots, middles, strict=True):
        if move == chances.current:
            pen.line([place(move, 0), place(move, 1)], theme.hint, 4)
        pen.line([(x, y), (middle, y)], theme.chalk, 2)
    for (move, n), (_, y), x in zip(numbered, spots, middles, strict=True):
        if move == chances.current:
            pen.dot(x, y, 22, theme.hint, OUTLINE, 2)
            labels.append(Label((x, y + 11), str(n), 31, OUTLINE, 36))
        else:
            pen.dot(x, y, 17, theme.tray, theme.chalk, 2)
            labels.append(Label((x, y + 8), str(n), 24, theme.chalk, 28))
    sheet = pen.image()
    for label in labels:
        write_within(sheet, *label)
    return sprites.palette.match(sheet)


def _spread_out(spots: list[Point], limit: float) -> list[float]:
    """Decisions that follow each other closely would hide one another."""
    xs = [x for x, _ in spots]
    if all(math.dist(a, b) >= _APART for a, b in combinations(spots, 2)):
        return xs
    for n in range(1, len(xs)):
        xs[n] = max(xs[n], xs[n - 1] + _APART)
    return [min(x, limit - (len(xs) - 1 - n) * _APART) for n, x in enumerate(xs)]
