"""The picture of a win."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageOps

from engine.cards import ACE, KING, card_of
from render.captions import Captions
from render.cards import CardArt
from render.emblems import pip, star
from render.layout import HEIGHT, WIDTH
from render.lettering import write_within
from render.palette import ramp
from render.pen import Pen, symmetric
from render.png import MAX_BYTES, Band, band_of, png_of
from render.sprites import Sprites, sprites_for
from render.themes import BLACK, Theme, mix

MAX_FACTS = 4
_RIBBON_Y, _PANEL_Y = 348, 516
_MIDDLE = WIDTH // 2
_HAND = (card_of(ACE, 1), card_of(11, 0), card_of(12, 2), card_of(KING, 3))


def draw_win(theme: str, facts: Sequence[tuple[str, str]], captions: Captions) -> bytes:
    """A PNG the size of the board, over up to four (label, value) pairs."""
    if len(facts) > MAX_FACTS:
        raise ValueError(f"The win picture holds {MAX_FACTS} facts, not {len(facts)}.")
    sprites = sprites_for(theme)
    above = _celebration_band(sprites, captions.you_win)
    panel = _panel(sprites, facts, captions)
    png = png_of([above, band_of(panel)], sprites.palette.rgb)
    if len(png) > MAX_BYTES:
        png = png_of([above, band_of(panel, thorough=True)], sprites.palette.rgb)
    return png


def compose_win(
    sprites: Sprites, captions: Captions, facts: Sequence[tuple[str, str]] = ()
) -> Image.Image:
    """The same picture as palette indices."""
    picture = Image.new("L", (WIDTH, HEIGHT))
    picture.paste(_with_banner(sprites, captions.you_win))
    picture.paste(_panel(sprites, facts, captions), (0, _PANEL_Y))
    return picture


@lru_cache(maxsize=32)
def _celebration_band(sprites: Sprites, banner: str) -> Band:
    return band_of(_with_banner(sprites, banner), thorough=True)


def _with_banner(sprites: Sprites, banner: str) -> Image.Image:
    theme, picture = sprites.theme, celebration(sprites).copy()
    face = Image.new("RGB", (500, 84), theme.gold)
    write_within(face, (250, 69), banner, 76, theme.rail, 490)
    picture.paste(sprites.palette.match(face), (_MIDDLE - 250, _RIBBON_Y + 15))
    return picture


@lru_cache(maxsize=3)
def celebration(sprites: Sprites) -> Image.Image:
    """All that lies above the facts, with its ribbon blank."""
    theme = sprites.theme
    pen = Pen((WIDTH, _PANEL_Y), theme.felt, fine=1)
    for n in range(-7, 8):
        turns = (math.radians(n * 22 + side) for side in (-5.5, 5.5))
        ends = [(_MIDDLE + 900 * math.sin(turn), 420 - 900 * math.cos(turn)) for turn in turns]
        pen.shape([(_MIDDLE, 420), *ends], mix(theme.felt, BLACK, 0.125))
    sheet = pen.image()
    _scatter_confetti(sheet, theme)
    art = CardArt(theme, zoom=2)
    for n, card in enumerate(_HAND):
        turn = (n - 1.5) * 11
        # A clear margin, or the turned card's edge would be jagged.
        face = ImageOps.expand(art.face(card), 2)
        face = face.rotate(-turn, Image.Resampling.BILINEAR, expand=True)
        x = _MIDDLE + 820 * math.sin(math.radians(turn)) - face.width / 2
        y = 1039 - 820 * math.cos(math.radians(turn)) - face.height / 2
        sheet.paste(face, (round(x), round(y)), face)
    ribbon = _ribbon(theme)
    sheet.paste(ribbon, (0, _RIBBON_Y), ribbon)
    sheet.paste(mix(theme.rail, theme.gold, 0.75), (0, _PANEL_Y - 3, WIDTH, _PANEL_Y))
    return sprites.palette.match(sheet)


def _scatter_confetti(sheet: Image.Image, theme: Theme) -> None:
    rng = random.Random(52)
    places = ((44, 50), (128, 34), (214, 48), (318, 30), (22, 236), (40, 330), (100, 84))
    for n, (x, y) in enumerate([*places, *((WIDTH - x, y + 6) for x, y in places)]):
        pen, size = Pen((40, 40)), rng.randint(22, 34)
        if n % 2:
            pip(pen, n // 2 % 4, 20, 20, size - 4, theme.chalk)
        else:
            pen.shape(star(20, 20, size / 1.8, size / 6, 4), theme.gold)
        piece = pen.image()
        sheet.paste(piece, (x - 20, y - 20), piece)


def _ribbon(theme: Theme) -> Image.Image:
    pen, dark = Pen((WIDTH, 140), fine=3), mix(theme.gold, BLACK, 0.25)
    tails = "M 384 30 L 44 30 L 76 80 L 44 130 L 160 130 L 160 100 L 384 100"
    pen.shape(symmetric(tails, _MIDDLE), dark)
    pen.shape(symmetric("M 384 100 L 116 108 L 160 130 L 160 100", _MIDDLE), theme.rail)
    pen.box((116, 4, WIDTH - 116, 110), 3, theme.gold, dark, 2)
    for y in (12, 100):
        pen.box((116, y, WIDTH - 116, y + 2), 0, dark)
    return pen.image()


def _panel(sprites: Sprites, facts: Sequence[tuple[str, str]], captions: Captions) -> Image.Image:
    """Lettering as cover from 0 to 255, then turned into the blends from rail to chalk."""
    cover = Image.new("L", (WIDTH, HEIGHT - _PANEL_Y))
    if not facts:
        write_within(cover, (_MIDDLE, 80), captions.all_home, 44, 255, WIDTH - 40)
    width = (WIDTH - 24) // max(len(facts), 1)
    for n, (label, value) in enumerate(facts):
        left = 12 + n * width
        if n:
            cover.paste(60, (left - 1, 26, left + 1, 108))
        for text, y, size, strength in ((value, 68, 52, 255), (label, 108, 28, 204)):
            write_within(cover, (left + width // 2, y), text, size, strength, width - 16)
    return cover.point(_blends(sprites))


@lru_cache(maxsize=3)
def _blends(sprites: Sprites) -> bytes:
    blends = sprites.palette.indices(ramp(sprites.theme.rail, sprites.theme.chalk, 5))
    return bytes(blends[round(cover / 51)] for cover in range(256))
