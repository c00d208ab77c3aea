"""A line of text in whichever fonts it needs, fitted to its place."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw

from render import fonts
from render.fonts import DEVANAGARI, SANS, SLAB, THAI, face_for, font, lock
from render.themes import Colour

_LONGEST = 120
_SMALLEST = 8
_MARKS_ON_A_LETTER = 2
_MARKS_IN_DEVANAGARI = 3  # a dot, a vowel and a nasal sign
_ANCHORS = {"ls": 0, "ms": 0.5, "rs": 1}  # how much of the line lies left of its anchor

# What a host that can't shape text would otherwise get wrong.
_SHORT_I = re.compile("([\u0915-\u0939]\u093c?)(\u093f)")  # stands before its consonant
_HIGH_TONE = re.compile("((?<=[\u0e31\u0e34-\u0e37])[\u0e48-\u0e4c]|[\u0e48-\u0e4b](?=\u0e33))")
_TONE_LIFT = 0.26  # of the size, to clear the vowel beneath


class _Run(NamedTuple):
    text: str
    face: str
    lift: float = 0


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour | int,
    anchor: str = "ms",
    face: str = SLAB,
) -> None:
    """Write one line with its baseline at `at`: from the left (ls), centred (ms) or right (rs)."""
    x, draw = round(at[0] - text_width(text, size, face) * _ANCHORS[anchor]), ImageDraw.Draw(image)
    for run in _runs(text, face):
        with lock:
            draw.text((x, at[1] - run.lift * size), run.text, colour, font(run.face, size), "ls")
        x += round(_width(run, size))


def write_within(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour | int,
    width: float,
    anchor: str = "ms",
) -> None:
    """Write words of our own, as much smaller as `width` and the image's height call for."""
    line, size = fitted(printable(text), width, size, _SMALLEST, SLAB)
    while size > _SMALLEST:
        top, bottom = _reach(line, size)
        if at[1] + top >= 0 and at[1] + bottom <= image.height:
            break
        size -= 1
    write(image, at, line, size, colour, anchor)


def text_width(text: str, size: int, face: str = SLAB) -> float:
    return sum(_width(run, size) for run in _runs(text, face))


def fitted(text: str, width: float, largest: int, least: int, face: str = SANS) -> tuple[str, int]:
    """The text and a size at which it fits: made smaller first, then cut short."""
    for size in (*range(largest, least, -2), least):
        if text_width(text, size, face) <= width:
            return text, size
    while text and text_width(text + "…", least, face) > width:
        text = text[:-1].rstrip()
    return text + "…", least


def printable(text: str, fallback: str = "") -> str:
    """One line of what the fonts can show of `text`, or `fallback` if that says nothing."""
    line, lost = _sifted(text)
    return line if line and (not lost or any(map(str.isalnum, line))) else fallback


def shown_name(names: Sequence[str], nameless: str) -> str:
    """The first name that can be drawn whole and in order, or else what is left of the first."""
    whole = (line for line, lost in map(_sifted, names) if line and not lost and _in_order(line))
    return next(whole, "") or printable(names[0], nameless)


def _in_order(line: str) -> bool:
    """Without shaping, Arabic and Hebrew would come out backwards."""
    return fonts.can_shape() or {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, line))


def _sifted(text: str) -> tuple[str, bool]:
    """What the fonts can show, and whether a letter was lost."""
    kept: list[str] = []
    marks, lost = _MARKS_IN_DEVANAGARI, False
    for given in unicodedata.normalize("NFC", text[:_LONGEST]):
        # The ornate letters that people put in names have plain equivalents.
        for char in given if face_for(given, SANS) else unicodedata.normalize("NFKC", given):
            kind, face = unicodedata.category(char)[0], face_for(char, SANS)
            if char.isspace():
                kept.append(" ")
                marks = _MARKS_IN_DEVANAGARI
            elif kind == "M":
                marks += 1
                most = _MARKS_IN_DEVANAGARI if face == DEVANAGARI else _MARKS_ON_A_LETTER
                if face and marks <= most:
                    kept.append(char)
            elif face:
                kept.append(char)
                marks = 0
            else:
                marks, lost = _MARKS_IN_DEVANAGARI, lost or kind == "L"
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split()), lost


@lru_cache(maxsize=512)
def _runs(text: str, preferred: str) -> tuple[_Run, ...]:
    """The text in stretches of one font each."""
    japanese = not text.isascii() and fonts.is_japanese(text)
    runs: list[_Run] = []
    for face, chars in groupby(text, lambda char: face_for(char, preferred, japanese) or preferred):
        stretch = "".join(chars)
        if face == THAI and not fonts.can_shape():
            pieces = enumerate(_HIGH_TONE.split(stretch))
            runs += [_Run(piece, face, _TONE_LIFT if n % 2 else 0) for n, piece in pieces if piece]
        elif face == DEVANAGARI and not fonts.can_shape():
            runs.append(_Run(_SHORT_I.sub(r"\2\1", stretch), face))
        else:
            runs.append(_Run(stretch, face))
    return tuple(runs)


@lru_cache(maxsize=1024)
def _width(run: _Run, size: int) -> float:
    with lock:
        return font(run.face, size).getlength(run.text)


@lru_cache(maxsize=256)
def _reach(text: str, size: int) -> tuple[float, float]:
    """The top and bottom of our own words' ink, from their baseline."""
    runs = _runs(text, SLAB)
    with lock:
        boxes = [font(run.face, size).getbbox(run.text, anchor="ls") for run in runs]
    return min((box[1] for box in boxes), default=0), max((box[3] for box in boxes), default=0)
