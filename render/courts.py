"""The King, Queen and Jack: portraits on a sheet 100 units wide, cut off at the chest."""

from typing import NamedTuple

from PIL import Image

from render.emblems import pip
from render.pen import Pen, flipped, symmetric, trace
from render.themes import WHITE, Colour, Theme

SIZE = (100, 100)
LINE: Colour = (40, 30, 44)
SKIN: Colour = (252, 214, 178)
BLUSH: Colour = (240, 150, 136)
LIPS: Colour = (196, 40, 56)
GOLD: Colour = (246, 190, 56)
STEEL: Colour = (204, 212, 224)
AUBURN: Colour = (166, 84, 40)
BROWN: Colour = (92, 58, 46)
COLOURS = (LINE, SKIN, BLUSH, LIPS, GOLD, STEEL, AUBURN, BROWN, WHITE)


class _Dress(NamedTuple):
    suit: int
    robe: Colour
    hair: Colour


def portrait(rank: int, suit: int, theme: Theme, zoom: int = 1) -> Image.Image:
    pen = Pen(SIZE, theme.paper, zoom, fine=4 if zoom == 1 else 2)
    figure, hairs = {
        11: (_jack, (BROWN, AUBURN, GOLD, BROWN)),
        12: (_queen, (BROWN, AUBURN, AUBURN, BROWN)),
        13: (_king, (BROWN, AUBURN, WHITE, STEEL)),
    }[rank]
    figure(pen, _Dress(suit, theme.robes[suit], hairs[suit]))
    return pen.image()


def _pair(pen: Pen, path: str, fill: Colour, line: Colour | None = LINE) -> None:
    pen.shape(path, fill, line)
    pen.shape(flipped(trace(path)), fill, line)


def _strokes(pen: Pen, path: str, colour: Colour = LINE, width: float = 1) -> None:
    pen.line(path, colour, width)
    pen.line(flipped(trace(path)), colour, width)


def _eyes(pen: Pen, y: float) -> None:
    for x in (43.5, 56.5):
        pen.dot(x, y, 1.8, LINE)


def _king(pen: Pen, dress: _Dress) -> None:
    pen.shape("M 87 4 L 91 12 L 91 66 L 83 66 L 83 12", STEEL, LINE)
    pen.line("M 87 12 L 87 66", WHITE, 1.5)
    pen.shape(symmetric("M 50 60 L 30 63 C 14 67 7 78 6 101 L 50 101"), dress.robe, LINE)
    pen.shape("M 38 70 L 62 70 L 62 101 L 38 101", GOLD, LINE)
    _pair(pen, "M 34 59 C 26 61 19 65 17 70 C 26 78 30 88 30 101 L 41 101 L 43 70", WHITE)
    for spot in ("M 27 67 L 28.5 72 L 25.5 72", "M 34 77 L 35.5 82 L 32.5 82"):
        _pair(pen, spot, LINE, None)
    _pair(pen, "M 35.5 88 L 37 93 L 34 93", LINE, None)
    hair = "M 50 26 L 33 26 C 28 36 30 44 26 52 C 23 60 31 64 38 60 L 50 60"
    pen.shape(symmetric(hair), dress.hair, LINE)
    pen.shape(symmetric("M 50 26 L 35 26 L 35 48 Q 37 62 50 62"), SKIN, LINE)
    beard = "M 50 53 Q 39 54 35 44 C 31 58 35 68 41 73 Q 44 79 50 83"
    pen.shape(symmetric(beard), dress.hair, LINE)
    pen.shape("M 45 56 L 55 56 Q 50 64 45 56", LIPS)
    _pair(pen, "M 50 50 C 45 47 42 54 36 53 C 39 60 47 58 50 54", dress.hair)
    _eyes(pen, 40.5)
    _strokes(pen, "M 39 37 Q 43 34 47 36.5", LINE, 1.5)
    pen.line("M 47.5 46 Q 50 48.5 52.5 46", AUBURN)
    pen.shape(symmetric("M 50 9 C 40 8 33 13 33 26 L 50 26"), dress.robe, LINE)
    points = "M 50 5 L 44 19 L 38 10 L 35 20 L 26 10 L 32 27 L 50 27"
    pen.shape(symmetric(points), GOLD, LINE)
    pen.box((31, 25, 69, 32), 2, GOLD, LINE)
    for x, y in ((26, 9), (38, 9), (50, 4.5), (62, 9), (74, 9)):
        pen.dot(x, y, 2.8, GOLD, LINE)
    for x in (39, 50, 61):
        pen.dot(x, 28.5, 1.8, dress.robe)
    pip(pen, dress.suit, 50, 90.5, 11, LIPS if dress.suit in (1, 2) else LINE)
    pen.box((84, 68, 90, 86), 1, BROWN, LINE)
    pen.dot(87, 87, 3.5, GOLD, LINE)
    pen.box((77, 64, 97, 70), 3, GOLD, LINE)
    pen.box((80, 71, 93, 83), 5, SKIN, LINE)
    pen.line("M 85 75 L 92 75", AUBURN)
    pen.line("M 85 79 L 92 79", AUBURN)


def _queen(pen: Pen, dress: _Dress) -> None:
    hair = "M 50 18 C 34 18 28 30 28 42 C 28 52 20 56 22 66 C 23 74 30 78 38 78 L 50 78"
    pen.shape(symmetric(hair), dress.hair, LINE)
    gown = "M 50 70 L 34 70 C 18 69 10 80 11 90 L 9 101 L 50 101"
    pen.shape(symmetric(gown), dress.robe, LINE)
    pen.shape(symmetric("M 50 84 L 38 84 L 43 101 L 50 101"), GOLD, LINE)
    _strokes(pen, "M 27 83 Q 25 92 27 101", GOLD, 2)
    lace = "M 50 66 L 36 68 L 27 71 Q 25 78 31 79 Q 31 86 38 85 Q 42 91 50 88"
    pen.shape(symmetric(lace), WHITE, LINE)
    neck = "M 50 55 L 45 55 L 45 63 Q 44 67 34 69 Q 38 82 50 83"
    pen.shape(symmetric(neck), SKIN, LINE)
    pen.line("M 43 67 Q 50 80 57 67", GOLD, 2)
    pen.dot(50, 75, 3.2, dress.robe, GOLD)
    face = "M 50 27 C 47 33 41 37 35.5 39 C 35 52 42 61 50 62"
    pen.shape(symmetric(face), SKIN, LINE)
    _strokes(pen, "M 32 52 C 32 58 26 61 28 68")
    for cheek in (40.5, 59.5):
        pen.dot(cheek, 50, 2.4, BLUSH)
    for x in (35, 65):
        pen.dot(x, 52, 2.4, GOLD, LINE, 0.75)
    _eyes(pen, 44)
    _strokes(pen, "M 39 42 Q 41 43.5 43 42.5 Q 45 42 46.5 44")
    pen.line("M 48.5 50 Q 50 51.5 51.5 50", AUBURN)
    pen.shape(symmetric("M 50 54.5 Q 48 53 45.5 55 Q 47.5 58 50 58"), LIPS)
    tiara = "M 50 6 Q 47 15 43 17 L 39 10 Q 39 17 36 19 L 29 14 L 35 27 Q 42 23 50 23"
    pen.shape(symmetric(tiara), GOLD, LINE)
    for x, y in ((29, 13), (39, 9), (50, 5), (61, 9), (71, 13)):
        pen.dot(x, y, 2.6, WHITE, LINE)
    pen.dot(50, 17.5, 2.4, dress.robe)
    pip(pen, dress.suit, 50, 93.5, 7, LIPS if dress.suit in (1, 2) else LINE)
    pen.line("M 86 50 Q 89 70 83 92", AUBURN, 2)
    pen.shape("M 87 68 Q 88 59 96 58 Q 96 67 87 68", GOLD, LINE)
    for across, down in ((86, 39), (91.5, 43), (89.5, 49.5), (82.5, 49.5), (80.5, 43)):
        pen.dot(across, down, 4.6, dress.robe, LINE)
    pen.dot(86, 45, 3.6, GOLD, LINE)
    pen.box((79, 78, 90, 88), 4.5, SKIN, LINE)


def _jack(pen: Pen, dress: _Dress) -> None:
    tunic = "M 50 66 L 36 68 C 18 69 10 80 9 101 L 50 101"
    pen.shape(symmetric(tunic), dress.robe, LINE)
    _pair(pen, "M 26 71 Q 33 84 32 101 L 26 101 Q 27 86 20 75", GOLD)
    pen.shape(symmetric("M 50 78 L 40 78 L 40 89 Q 42 96 50 99"), GOLD, LINE)
    pip(pen, dress.suit, 50, 87.5, 11, LIPS if dress.suit in (1, 2) else LINE)
    hair = "M 50 26 L 33 28 C 29 38 31 45 28 52 C 27 59 34 61 40 58 L 50 58"
    pen.shape(symmetric(hair), dress.hair, LINE)
    pen.shape("M 44 56 L 56 56 L 56 68 L 50 75 L 44 68", SKIN, LINE)
    _pair(pen, "M 43 63 L 50 72 L 42 80 L 32 68", WHITE)
    face = "M 50 30 L 36 33 L 36 47 C 37 57 44 63 50 63"
    pen.shape(symmetric(face), SKIN, LINE)
    _eyes(pen, 44)
    _strokes(pen, "M 40 40 Q 43 38 46.5 39.5", LINE, 1.25)
    pen.line("M 48 50 Q 50 52 52 50", AUBURN)
    pen.line("M 45 55 Q 50 59 55.5 54.5", LIPS, 1.5)
    plume = "M 58 24 C 56 8 72 0 92 5 Q 88 9 84 10 L 89 12 Q 84 17 78 17 L 81 20 Q 72 25 58 24"
    cap = "M 33 33 C 20 30 22 17 38 13 C 52 9 68 13 70 22 L 67 31"
    pen.shape(cap, dress.robe, LINE)
    pen.shape(plume, WHITE, LINE)
    pen.line("M 60 24 Q 68 11 82 8", AUBURN, 0.75)
    pen.shape("M 31 30 Q 48 22 69 26 L 68 33 Q 48 29 33 37", GOLD, LINE)
    pen.dot(61, 27, 4, dress.robe, LINE)
    pen.box((11, 24, 15.5, 104), 0, AUBURN, LINE)
    pen.shape("M 13 6 Q 15 15 19.5 23 L 13 31 L 7 23 Q 11 15 13 6", STEEL, LINE)
    pen.box((8, 30, 18.5, 35), 2, GOLD, LINE)
    pen.box((7, 74, 20, 86), 5, SKIN, LINE)
    pen.line("M 8 78 L 15 78", AUBURN)
    pen.line("M 8 82 L 15 82", AUBURN)
