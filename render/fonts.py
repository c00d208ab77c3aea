"""The bundled fonts, and which of them draws a character. Each is opened on its first use."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont, features

SLAB = "RobotoSlab-Bold.otf"  # ranks, figures and our own words
SANS = "DejaVuSans-Bold.ttf"  # text from elsewhere: it covers far more scripts
CHINESE = "NotoSansSC-Bold.otf"  # with the kana, and every kanji
JAPANESE = "NotoSansJP-Bold.otf"  # only the common kanji that Japan writes differently
KOREAN = "NotoSansKR-Bold.otf"
THAI = "NotoSansThai-Bold.ttf"
DEVANAGARI = "NotoSansDevanagari-Bold.ttf"
FACES = (SLAB, SANS, CHINESE, JAPANESE, KOREAN, THAI, DEVANAGARI)

_SCRIPTS = (
    (range(0x0900, 0x0980), DEVANAGARI),
    (range(0x0E00, 0x0E80), THAI),
    (range(0x3000, 0x3100), CHINESE),
    (range(0x3130, 0x3190), KOREAN),
    (range(0x4E00, 0xA000), CHINESE),
    (range(0xAC00, 0xD7A4), KOREAN),
    (range(0xF900, 0xFB00), CHINESE),
    (range(0xFF00, 0xFF60), CHINESE),
)
_KANA = re.compile("[\u3041-\u30fa]")
_HAN = re.compile("[\u4e00-\u9fff]")

# A FreeType face must not be used by two threads at once.
lock = threading.Lock()


@cache
def can_shape() -> bool:
    """Pillow's wheels shape text only where the system has the FriBiDi library."""
    return bool(features.check_feature("raqm"))


@lru_cache(maxsize=64)
def font(face: str, size: int, *, shaped: bool = True) -> ImageFont.FreeTypeFont:
    # Only names need shaping; without it our own text is the same on every host.
    shaped = shaped and face in (SANS, THAI, DEVANAGARI) and can_shape()
    engine = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(_path(face), size, layout_engine=engine)


def check(face: str) -> None:
    """Raises OSError if the font is missing or damaged. It is not kept open."""
    ImageFont.truetype(_path(face))


def _path(face: str) -> str:
    return str(files("render") / "assets" / face)


@lru_cache(maxsize=4096)
def face_for(char: str, preferred: str, japanese: bool = False) -> str | None:
    """The font that draws `char`, or None if none does."""
    if unicodedata.category(char)[0] == "C" or "VARIATION SELECTOR" in unicodedata.name(char, ""):
        return None
    if char in "\ufffc\ufffd":  # a font has these, but they are boxes by design
        return None
    faces = [face for block, face in _SCRIPTS if ord(char) in block] or [preferred, SANS]
    if japanese and _HAN.match(char):
        faces.insert(0, JAPANESE)
    return next((face for face in faces if _has(char, face)), None)


def is_japanese(text: str) -> bool:
    """Whether it has kana, or kanji that Simplified Chinese lacks and Japanese has."""
    han = "".join(_HAN.findall(text))
    return bool(_KANA.search(text)) or (not _is_in(han, "gb2312") and _is_in(han, "euc_jp"))


def _is_in(text: str, standard: str) -> bool:
    return b"?" not in text.encode(standard, "replace")


def _has(char: str, face: str) -> bool:
    ink = _ink(char, face)
    return any(ink) and ink != _ink("\U0010ffff", face)


def _ink(char: str, face: str) -> bytes:
    sheet = Image.new("L", (64, 48))
    with lock:
        ImageDraw.Draw(sheet).text((24, 8), char, 255, font(face, 20, shaped=False))
    return sheet.tobytes()
