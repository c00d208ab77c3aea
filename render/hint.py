"""A hint: rings on a card and its place, and an arrow that leaves every index readable."""

from collections.abc import Iterator

from PIL import Image

from engine.cards import rank, suit
from engine.moves import DRAW, HOME, Move
from engine.view import View
from render import layout, marks, tray
from render.layout import COLUMN_X, FAN_STEP, FOUNDATION_X, STOCK_X, TOP_Y, WASTE_X, Box
from render.pen import Point
from render.sprites import Sprites

_STOCK = layout.card_box(STOCK_X, TOP_Y)
_BOWS = (1, -1, 2.2, -2.2, 0)  # the usual one first
_REACH = 4  # from the middle of an arrow's shaft to its edge
_CLEAR = 32  # from the points of its path: not even its head reaches farther


def lay_hint(picture: Image.Image, sprites: Sprites, view: View, hint: Move) -> None:
    """`picture` is a board, with or without the tray above it."""
    palette, colour, drop = sprites.palette, sprites.theme.hint, picture.height - layout.HEIGHT
    if hint == DRAW:
        marks.ring(picture, palette, colour, _lowered(_STOCK, drop))
        ends = (_STOCK[2] - 22, 104 + drop), (_STOCK[2] + 66, 104 + drop)
        marks.arrow(picture, palette, colour, *(ends if view.stock else ends[::-1]))
        return
    if hint.to == HOME:
        target = layout.card_box(FOUNDATION_X[suit(hint.card)], TOP_Y)
    else:
        target = layout.column_end(view, hint.to)
    in_tray = None if hint.card in view.fan[-1:] else tray.card_box(view, hint.card)
    if in_tray and drop:
        start = _mark_in_tray(picture, sprites, in_tray)
    else:
        source = layout.Spot(_STOCK, False) if in_tray else layout.locate(view, hint.card)
        if source is None or target[2:] == source.box[2:]:
            return
        marks.ring(picture, palette, colour, _lowered(source.box, drop))
        start = _anchor(source.box, source.covered, drop)
        if in_tray:
            start = (_STOCK[2] - 14, start[1])  # beside the stock's count
    marks.ring(picture, palette, colour, _lowered(target, drop))
    indices = [_lowered(box, drop) for box in index_boxes(view)]
    _lay_arrow(picture, sprites, start, _anchor(target, False, drop), indices)


def index_boxes(view: View) -> Iterator[Box]:
    """Around the rank and the suit of each card in view on the board."""
    covered = len(view.fan[:-1])
    for n in range(covered):
        x = WASTE_X + n * FAN_STEP
        yield x + 3, TOP_Y + 2, x + 44, TOP_Y + 66
    shown = [(rank(top), WASTE_X + covered * FAN_STEP, TOP_Y) for top in view.fan[-1:]]
    shown += [(n, x, TOP_Y) for n, x in zip(view.foundations, FOUNDATION_X, strict=True) if n]
    for x, down, pile in zip(COLUMN_X, view.hidden, view.face_up, strict=True):
        tops = layout.card_tops(down, len(pile))[down:]
        shown += [(rank(card), x, y) for card, y in zip(pile, tops, strict=True)]
    for number, x, y in shown:
        yield x + 4, y + 2, x + (44 if number == 10 else 37), y + 32
        yield x + 66, y + 2, x + 96, y + 32


def _lay_arrow(
    picture: Image.Image, sprites: Sprites, start: Point, tip: Point, indices: list[Box]
) -> None:
    """It takes the bow that meets the fewest indices, and passes behind those."""
    by_strip: dict[int, list[Box]] = {}
    for box in indices:
        for strip in range((box[0] - _CLEAR) // _CLEAR, (box[2] + _CLEAR) // _CLEAR + 1):
            by_strip.setdefault(strip, []).append(box)

    def near(path: list[Point], reach: int) -> list[Box]:
        return [
            box
            for x, y in path
            for box in by_strip.get(int(x) // _CLEAR, ())
            if box[1] - reach < y < box[3] + reach and box[0] - reach < x < box[2] + reach
        ]

    met: dict[float, int] = {}
    for bow in _BOWS:
        path = marks.arrow_path(start, tip, bow)
        if all(_REACH <= x < picture.width - _REACH and 0 < y < picture.height for x, y in path):
            met[bow] = len(near(path, _REACH))
            if not met[bow]:
                break
    bow = min(met, key=met.__getitem__, default=0)
    kept = {box: picture.crop(box) for box in set(near(marks.arrow_path(start, tip, bow), _CLEAR))}
    marks.arrow(picture, sprites.palette, sprites.theme.hint, start, tip, bow)
    for box, index in kept.items():
        picture.paste(index, box)


def _mark_in_tray(picture: Image.Image, sprites: Sprites, box: Box) -> Point:
    """A ring would cover the neighbours, so the card gets a bar above and below."""
    left, top, right, bottom = box
    (ink,) = sprites.palette.indices([sprites.theme.hint])
    inside = (left + 1, top + 2, right - 1, bottom - 2)
    card = picture.crop(inside)
    picture.paste(ink, (left - 1, top - 4, right + 1, tray.HEIGHT - 1))
    picture.paste(card, inside)
    return (left + right) / 2, bottom + 9


def _anchor(box: Box, covered: bool, drop: int) -> Point:
    """A point on a card that is clear of its rank and suit."""
    return box[0] + 54, min(box[1] + (18 if covered else 76), layout.HEIGHT - 22) + drop


def _lowered(box: Box, drop: int) -> Box:
    return box[0], box[1] + drop, box[2], box[3] + drop
