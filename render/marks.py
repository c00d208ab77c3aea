"""Rings and arrows, laid over a board of palette indices with smooth edges."""

from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from render.layout import CORNER, Box
from render.palette import OUTLINE, Palette, ramp
from render.pen import Point
from render.themes import Colour
from render.tiles import lay

# A mark is drawn large in black and these two greys, then scaled down. Each grey that results
# stands for a blend of the mark's colours.
_MID, _FULL = 127, 255
_FINE = 3
_SLICE = 48
_OUTSIDE, _INSIDE, _END = 4, 1, 12  # how far a ring reaches from its card's edge; its round ends
_SOLID = bytes(255 * (grey > 95) for grey in range(256))
_SOFT = bytes(255 * (grey > 25) for grey in range(256))


def ring(board: Image.Image, palette: Palette, colour: Colour, box: Box) -> None:
    left, top, right, bottom = box
    index, ends = _ring_ends(palette, colour, right - left)
    upper, lower = top - _OUTSIDE + _END, bottom + _OUTSIDE - _END
    for (indices, mask), y in zip(ends, (upper - _END, lower), strict=True):
        lay(board, indices, left - _OUTSIDE, y, mask)
    board.paste(index, (left - _OUTSIDE, upper, left + _INSIDE, lower))
    board.paste(index, (right - _INSIDE, upper, right + _OUTSIDE, lower))


@lru_cache(maxsize=24)
def _ring_ends(
    palette: Palette, colour: Colour, width: int
) -> tuple[int, list[tuple[Image.Image, Image.Image]]]:
    """The ring's own index, and the indices and mask of its top and of its bottom."""
    wide = width + 2 * _OUTSIDE
    sheet = Image.new("L", (wide * _FINE, 4 * _END * _FINE))
    # The top is thinner and lower, to keep off the index of the card beneath.
    for inset, top, radius, grey in (
        (0, _OUTSIDE - 1, CORNER + 1, _MID),
        (_OUTSIDE + _INSIDE, _OUTSIDE + 2, CORNER - 2, _FULL),
    ):
        edge = inset * _FINE
        area = (edge, top * _FINE, sheet.width - edge - 1, sheet.height - edge - 1)
        ImageDraw.Draw(sheet).rounded_rectangle(area, radius * _FINE, grey)
    theme = palette.theme
    blends = palette.indices(ramp(theme.tray, colour, 3) + ramp(colour, theme.paper, 3)[1:])
    greys = sheet.reduce(_FINE)
    ends = [greys.crop((0, top, wide, top + _END)) for top in (0, 3 * _END)]
    inks = [blends[round(grey * 6 / 255)] for grey in range(256)]
    shown = [255 * (30 < grey < 234) for grey in range(256)]
    return blends[3], [(end.point(inks), end.point(shown, "1")) for end in ends]


def arrow(
    board: Image.Image, palette: Palette, colour: Colour, start: Point, tip: Point, bow: float = 1
) -> None:
    """A bowed arrow. It is drawn in slices, since most of a long one's bounding box is empty."""
    outer, inner = _arrow_outline(start, tip, bow, 1.4), _arrow_outline(start, tip, bow, 0)
    spans: dict[int, list[int]] = {}
    for (ax, ay), (bx, by) in pairwise([*outer, outer[0]]):
        for n in range(min(ay, by) // (_SLICE * _FINE), max(ay, by) // (_SLICE * _FINE) + 1):
            spans.setdefault(n * _SLICE, []).extend((ax // _FINE, bx // _FINE))
    for top, xs in spans.items():
        left = min(xs)
        sheet = Image.new("L", ((max(xs) + 1 - left) * _FINE, _SLICE * _FINE))
        draw, dx, dy = ImageDraw.Draw(sheet), left * _FINE, top * _FINE
        for points, grey in ((outer, _MID), (inner, _FULL)):
            draw.polygon([(x - dx, y - dy) for x, y in points], grey)
        greys = sheet.reduce(_FINE)
        under = board.crop((left, top, left + greys.width, top + _SLICE))
        board.paste(_mapped(under, palette.shaded), (left, top), _mapped(greys, _SOFT))
        board.paste(_mapped(greys, _inks(palette, colour)), (left, top), _mapped(greys, _SOLID))


def _mapped(image: Image.Image, table: bytes) -> Image.Image:
    """`Image.point`, without the cost of its checking the table on every call."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))


def arrow_path(start: Point, tip: Point, bow: float) -> list[Point]:
    """Points along an arrow, some 24 pixels apart."""
    origin, end = complex(*start), complex(*tip)
    control, steps = _control(origin, end, bow), int(abs(end - origin)) // 24 + 2
    points = (_on_curve(origin, control, end, n / steps) for n in range(steps + 1))
    return [(point.real, point.imag) for point in points]


def _control(origin: complex, end: complex, bow: float) -> complex:
    """The point that pulls an arrow aside: downward if `bow` is positive."""
    along = (end - origin) / abs(end - origin)
    across = along * (1j if along.real > 0 else -1j)
    return (origin + end) / 2 + across * bow * min(abs(end - origin) * 0.14, 36)


def _on_curve(origin: complex, control: complex, end: complex, t: float) -> complex:
    return (1 - t) ** 2 * origin + 2 * t * (1 - t) * control + t**2 * end


def _arrow_outline(start: Point, tip: Point, bow: float, grow: float) -> list[tuple[int, int]]:
    """The arrow's corners on the large sheet, `grow` pixels out from its fill."""
    origin, end = complex(*start), complex(*tip)
    control = _control(origin, end, bow)
    heading = (end - control) / abs(end - control)
    neck = end - heading * 30
    left, right = [], []
    for n in range(13):
        t = n / 12
        middle = _on_curve(origin, control, neck, t)
        slope = (1 - t) * (control - origin) + t * (neck - control)
        slope /= abs(slope)
        middle -= slope * grow * (n in (0, 12))
        half = slope * 1j * (2.4 + grow)
        left.append(middle + half)
        right.append(middle - half)
    barb, base = heading * 1j * (16 + 1.8 * grow), neck - heading * grow
    points = [*left, base + barb, end + heading * 2 * grow, base - barb, *reversed(right)]
    return [(round(point.real * _FINE), round(point.imag * _FINE)) for point in points]


@lru_cache(maxsize=8)
def _inks(palette: Palette, colour: Colour) -> bytes:
    blends = palette.indices(ramp(OUTLINE, colour, 4))
    return bytes(blends[max(0, round((grey - _MID) / 32))] for grey in range(256))
