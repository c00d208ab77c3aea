"""A theme's 256 colours. Boards are composed as palette indices, in images of mode L."""

from itertools import combinations

from PIL import Image

from render import courts
from render.themes import BLACK, WHITE, Colour, Theme, mix

FELT_SHADES = 24
OUTLINE: Colour = (16, 16, 20)
# Pillow matches colours at 6 bits a channel, so it can't tell closer ones apart.
_APART = 9


def felt_shade(theme: Theme, n: int) -> Colour:
    """The felt from its lit top (0) to its dim foot."""
    return mix(mix(theme.felt, WHITE, 0.015), mix(theme.felt, BLACK, 0.2), n / (FELT_SHADES - 1))


def ramp(start: Colour, end: Colour, steps: int) -> list[Colour]:
    return [mix(start, end, n / steps) for n in range(steps + 1)]


class Palette:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        matched: list[Colour] = []
        for colour in _wanted(theme):
            if len(matched) == 255 - FELT_SHADES:  # a GIF needs one index spare
                break
            if all(_gap(colour, other) >= _APART**2 for other in matched):
                matched.append(colour)
        self.first_felt = len(matched)
        self._colours = matched + [felt_shade(theme, n) for n in range(FELT_SHADES)]
        self.rgb = bytes(channel for colour in self._colours for channel in colour)
        self._matcher = Image.new("P", (1, 1))
        self._matcher.putpalette(self.rgb[: 3 * len(matched)])
        self._matcher.load()
        # What each index becomes under half a pixel of the arrow's outline.
        self.shaded = self.indices([mix(colour, OUTLINE, 0.45) for colour in self._colours])
        self.shaded += bytes(256 - len(self.shaded))

    def match(self, picture: Image.Image) -> Image.Image:
        """The nearest index for each pixel of an RGB picture."""
        matched = picture.quantize(palette=self._matcher, dither=Image.Dither.NONE)
        return Image.frombytes("L", picture.size, matched.tobytes())

    def indices(self, colours: list[Colour]) -> bytes:
        data = bytes(channel for colour in colours for channel in colour)
        return self.match(Image.frombytes("RGB", (len(colours), 1), data)).tobytes()

    def coloured(self, indices: Image.Image) -> Image.Image:
        """A copy in mode P."""
        picture = indices.copy()
        picture.putpalette(self.rgb)
        return picture


def _gap(a: Colour, b: Colour) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2


def _wanted(theme: Theme) -> list[Colour]:
    """Flat colours, then the blends along their edges, the most needed first."""
    t = theme
    colours = [t.paper, t.tray, t.felt, t.rail, *t.inks, t.gold, t.hint, t.back, t.chalk, t.edge]
    colours += [t.back_pattern, t.back_border, *t.robes, *courts.COLOURS, OUTLINE]
    for ink in t.inks:
        colours += ramp(t.paper, ink, 6)
    for start, end, steps in (
        (t.paper, t.edge, 4),
        (t.felt, BLACK, 8),
        (t.tray, BLACK, 4),
        (t.felt, t.chalk, 8),
        (t.tray, t.chalk, 8),
        (t.rail, t.chalk, 5),
        (t.rail, t.gold, 4),
        (t.rail, BLACK, 4),
        (t.felt, t.edge, 3),
        (t.back, t.back_pattern, 3),
        (t.back, t.gold, 4),
        (t.back, t.chalk, 5),
        (t.paper, t.gold, 4),
        (t.paper, t.hint, 3),
        (t.tray, t.gold, 3),
        (t.tray, t.hint, 3),
        (OUTLINE, t.hint, 4),
    ):
        colours += ramp(start, end, steps)
    for colour in (t.paper, *courts.COLOURS, *t.robes):
        colours += ramp(courts.LINE, colour, 3)
    for a, b in combinations((t.paper, courts.SKIN, courts.GOLD, *dict.fromkeys(t.robes)), 2):
        colours.append(mix(a, b, 0.5))
    return colours
