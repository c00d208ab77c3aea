"""The bundled fonts, and text fitted to them."""

import threading
import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from render.themes import Colour

SLAB = "RobotoSlab-Bold.otf"  # ranks, figures and our own headings
SANS = "DejaVuSans-Bold.ttf"  # text from elsewhere: it covers far more scripts

_LONGEST = 120
_SMALLEST = 8
_MARKS_ON_A_LETTER = 2
# A FreeType face must not be used by two threads at once.
_lock = threading.Lock()


@lru_cache(maxsize=32)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    # Only names need shaping; without it our own text is the same on every host.
    engine = ImageFont.Layout.BASIC if face == SLAB else None
    return ImageFont.truetype(str(files("render") / "assets" / face), size, layout_engine=engine)


def text_width(text: str, size: int, face: str = SLAB) -> float:
    with _lock:
        return _font(face, size).getlength(text)


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour | int,
    anchor: str = "ms",
    face: str = SLAB,
) -> None:
    """Write one line, by default centred on `at` with its baseline there."""
    with _lock:
        ImageDraw.Draw(image).text(at, text, colour, _font(face, size), anchor)


def fitted(text: str, width: float, largest: int, least: int, face: str = SANS) -> tuple[str, int]:
    """The text and a size at which it fits: made smaller first, then cut short."""
    for size in (*range(largest, least, -2), least):
        if text_width(text, size, face) <= width:
            return text, size
    while text and text_width(text + "…", least, face) > width:
        text = text[:-1].rstrip()
    return text + "…", least


def write_within(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour | int,
    width: float,
    anchor: str = "ms",
) -> None:
    """Write words of our own, as much smaller than `size` as `width` calls for."""
    line, size = fitted(printable(text, face=SLAB), width, size, _SMALLEST, SLAB)
    write(image, at, line, size, colour, anchor)


def printable(text: str, fallback: str = "", face: str = SANS) -> str:
    """One line of what the font can show of `text`, or `fallback` if that says nothing."""
    kept: list[str] = []
    marks, lost = _MARKS_ON_A_LETTER, False
    for given in unicodedata.normalize("NFC", text[:_LONGEST]):
        # The ornate letters that people put in names have plain equivalents.
        for char in given if _has(given, face) else unicodedata.normalize("NFKC", given):
            kind = unicodedata.category(char)[0]
            if char.isspace():
                kept.append(" ")
                marks = _MARKS_ON_A_LETTER
            elif kind == "M":
                marks += 1
                if marks <= _MARKS_ON_A_LETTER and _has(char, face):
                    kept.append(char)
            elif _has(char, face):
                kept.append(char)
                marks = 0
            else:
                marks, lost = _MARKS_ON_A_LETTER, lost or kind == "L"
    line = " ".join("".join(kept).split())
    return line if line and (not lost or any(map(str.isalnum, line))) else fallback


@lru_cache(maxsize=2048)
def _has(char: str, face: str) -> bool:
    if unicodedata.category(char)[0] == "C" or "VARIATION SELECTOR" in unicodedata.name(char, ""):
        return False
    if char in "\ufffc\ufffd":  # the font has these, but they are boxes by design
        return False
    ink = _ink(char, face)
    return any(ink) and ink != _ink("\U0010ffff", face)


def _ink(char: str, face: str) -> bytes:
    sheet = Image.new("L", (64, 48))
    with _lock:
        ImageDraw.Draw(sheet).text((24, 8), char, 255, _unshaped(face))
    return sheet.tobytes()


@lru_cache(maxsize=2)
def _unshaped(face: str) -> ImageFont.FreeTypeFont:
    path = str(files("render") / "assets" / face)
    return ImageFont.truetype(path, 20, layout_engine=ImageFont.Layout.BASIC)
