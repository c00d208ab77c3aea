"""The podium of a daily or a race."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from render.emblems import crown, pip, star
from render.lettering import fitted, shown_name, write, write_within
from render.pen import Pen
from render.poster import WIDTH, encoded, lay_heading, write_fitted
from render.themes import BLACK, WHITE, Colour, Theme, mix, theme_named

HEIGHT = 520
_HEADING, _FLOOR, _STEP_WIDTH = 112, 496, 240
_NAME_WIDTH, _NAME_SIZES = 232, (36, 22)
_METALS: tuple[Colour, ...] = ((250, 200, 70), (206, 214, 226), (214, 142, 88))
_STEP_TOPS = (270, 312, 346)
# The first placing stands in the middle, the second on its left.
_CENTRES = ((), (384,), (508, 260), (384, 138, 630))


class Placing(NamedTuple):
    place: int
    name: str
    detail: str
    username: str = ""  # stands in for a name that no font covers
    tag: str = ""  # goes under a name that another player has too


class PodiumWords(NamedTuple):
    title: str
    subtitle: str
    empty: str
    nameless: str  # stands in when the username can't either


def draw_podium(words: PodiumWords, placings: Sequence[Placing], theme: str = "classic") -> bytes:
    """A PNG of up to three placings. Those who share a place stand equally high."""
    if len(placings) > 3:
        raise ValueError(f"A podium holds 3 placings, not {len(placings)}.")
    colours = theme_named(theme)
    title, subtitle, empty, nameless = words
    steps = list(zip(_CENTRES[len(placings)], sorted(placings, key=_level), strict=True))
    pen = Pen((WIDTH, HEIGHT), colours.felt, fine=2)
    for n in range(-4, 5):
        turns = (math.radians(n * 20 + side) for side in (-5, 5))
        ends = [(384 + 900 * math.sin(turn), _FLOOR - 900 * math.cos(turn)) for turn in turns]
        pen.shape([(384, _FLOOR), *ends], mix(colours.felt, BLACK, 0.12))
    lay_heading(pen, colours, _HEADING)
    for x, placing in steps:
        _lay_step(pen, colours, x, _level(placing))
    if not steps:
        crown(pen, 384, 250, 130, mix(colours.felt, colours.chalk, 0.3))
    pen.box((0, _FLOOR, WIDTH, HEIGHT), 0, colours.rail)
    pen.box((0, _FLOOR, WIDTH, _FLOOR + 3), 0, mix(colours.rail, colours.gold, 0.75))
    sheet = pen.image()
    write_fitted(sheet, (384, 54 if subtitle else 70), title, 720, (42, 20), colours.gold)
    write_fitted(sheet, (384, 93), subtitle, 720, (26, 14), colours.chalk)
    names = [shown_name((placing.name, placing.username), nameless) for _, placing in steps]
    # Two names can also come out alike here alone: cut short, or without their emoji.
    looks = [fitted(name, _NAME_WIDTH, *_NAME_SIZES)[0].casefold() for name in names]
    for (x, placing), name, look in zip(steps, names, looks, strict=True):
        top = _STEP_TOPS[_level(placing)]
        write(sheet, (x, top + 71), str(placing.place), 44, (50, 34, 20))
        alike = looks.count(look) > 1 and placing.username
        if tag := placing.tag or (f"(@{placing.username})" if alike else ""):
            write_fitted(sheet, (x, top - 34), name, _NAME_WIDTH, (28, 22), WHITE)
            write_fitted(sheet, (x, top - 10), tag, _NAME_WIDTH, (22, 10), colours.chalk)
        else:
            write_fitted(sheet, (x, top - 16), name, _NAME_WIDTH, _NAME_SIZES, WHITE)
        write_fitted(sheet, (x, top + 130), placing.detail, 220, (28, 12), colours.inks[3])
    if not steps:
        write_within(sheet, (384, 380), empty, 36, colours.chalk, 720)
    return encoded(sheet)


def _level(placing: Placing) -> int:
    return min(max(placing.place, 1), 3) - 1


def _lay_step(pen: Pen, theme: Theme, x: int, level: int) -> None:
    """A step is a playing card, stood on end, with a medal."""
    top, metal = _STEP_TOPS[level], _METALS[level]
    left, right = x - _STEP_WIDTH / 2, x + _STEP_WIDTH / 2
    pen.box((left, top, right, HEIGHT), 14, theme.paper, metal, 4)
    suit = (3, 2, 0)[level]
    for side in (left + 30, right - 30):
        pip(pen, suit, side, top + 32, 26, theme.inks[suit])
    pen.shape(star(x, top + 55, 43, 37, 18), mix(metal, BLACK, 0.22))
    pen.dot(x, top + 55, 34, metal, mix(metal, WHITE, 0.55), 2)
    if level == 0:
        crown(pen, x, top - 98, 76, metal)
