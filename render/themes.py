"""The colours of each theme."""

from dataclasses import dataclass
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


@dataclass(frozen=True, eq=False)
class Theme:
    felt: Colour
    tray: Colour  # under the stock, waste and foundations
    rail: Colour  # carries the column numbers
    gold: Colour  # trim, and the mark on the last move
    hint: Colour
    chalk: Colour  # writing on the table
    paper: Colour
    edge: Colour
    back: Colour
    back_pattern: Colour
    back_border: Colour
    inks: tuple[Colour, Colour, Colour, Colour]  # by suit: clubs, diamonds, hearts, spades
    robes: tuple[Colour, Colour, Colour, Colour]  # of the court cards, by suit
    # Warm suits get a solid band behind a pale index, so that they differ without colour.
    banded: bool = False


THEMES: dict[str, Theme] = {
    "classic": Theme(
        felt=(22, 112, 70),
        tray=(13, 80, 52),
        rail=(84, 48, 28),
        gold=(250, 200, 70),
        hint=(70, 220, 255),
        chalk=(255, 240, 204),
        paper=(255, 253, 246),
        edge=(104, 108, 104),
        back=(30, 62, 138),
        back_pattern=(126, 164, 228),
        back_border=(255, 253, 246),
        inks=((24, 26, 36), (212, 26, 42), (212, 26, 42), (24, 26, 36)),
        robes=((44, 76, 140), (212, 26, 42), (212, 26, 42), (44, 76, 140)),
    ),
    "dark": Theme(
        felt=(26, 29, 41),
        tray=(16, 18, 27),
        rail=(42, 44, 68),
        gold=(240, 190, 84),
        hint=(70, 220, 255),
        chalk=(228, 230, 244),
        paper=(46, 50, 69),
        edge=(124, 132, 164),
        back=(76, 52, 150),
        back_pattern=(140, 114, 220),
        back_border=(196, 184, 240),
        inks=((240, 243, 252), (255, 126, 130), (255, 126, 130), (240, 243, 252)),
        robes=((104, 144, 220), (226, 70, 86), (226, 70, 86), (104, 144, 220)),
    ),
    "contrast": Theme(
        felt=(14, 38, 60),
        tray=(4, 14, 26),
        rail=(0, 0, 0),
        gold=(255, 222, 0),
        hint=(0, 240, 255),
        chalk=WHITE,
        paper=WHITE,
        edge=(0, 0, 0),
        back=(0, 100, 116),
        back_pattern=(70, 170, 184),
        back_border=WHITE,
        inks=((0, 36, 150), (198, 80, 0), (222, 16, 52), (0, 0, 0)),
        robes=((0, 36, 150), (198, 80, 0), (222, 16, 52), (64, 68, 80)),
        banded=True,
    ),
}


def theme_named(name: str) -> Theme:
    try:
        return THEMES[name]
    except KeyError:
        raise ValueError(f"There is no theme {name!r}. Choose from {', '.join(THEMES)}.") from None
