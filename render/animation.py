"""A game as an animated GIF, in which each frame holds only what changed."""

import struct
from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from engine.cards import Card
from engine.view import View
from render.captions import Captions
from render.layout import HEIGHT, WIDTH
from render.scene import compose
from render.sprites import Sprites, sprites_for
from render.win import compose_win

EXTENSION = "gif"
MAX_BYTES = 2 * 1024 * 1024
MAX_FRAMES = 200

_FIRST_MS, _MOVE_MS, _DRAW_MS, _LAST_MS = 1200, 420, 240, 4000
_UNCHANGED = 255  # an index that no palette uses
_SAME = [255] + [0] * 255
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


def draw_replay(
    views: Sequence[View],
    moved: Sequence[Sequence[Card]] | None = None,
    *,
    theme: str = "classic",
    captions: Captions,
) -> bytes:
    """A GIF of at most 2 MiB, with every move of a game that has fewer than MAX_FRAMES.

    A longer game is thinned evenly, keeping its first and last views.
    """
    if not views:
        raise ValueError("A replay needs at least one view.")
    if moved is not None and len(moved) != len(views):
        raise ValueError(f"There are {len(views)} views but {len(moved)} lists of moved cards.")
    sprites = sprites_for(theme)
    count, shrink = min(len(views), MAX_FRAMES), 1
    while True:
        shown = [n * (len(views) - 1) // max(count - 1, 1) for n in range(count)]
        gif = bytearray(b"GIF89a")
        gif += struct.pack("<HHBBB", WIDTH // shrink, HEIGHT // shrink, 0xF7, 0, 0)
        gif += sprites.palette.rgb.ljust(768, b"\0") + _LOOP_FOREVER
        fitted = 0
        for frame in _frames(sprites, captions, views, moved, shown, shrink):
            if len(gif) + len(frame) >= MAX_BYTES:
                break
            gif += frame
            fitted += 1
        if fitted == count:
            return bytes(gif + b";")
        if count == len(views) and shrink == 1:
            shrink = 2  # a short game of huge moves loses detail rather than moves
        else:
            count = fitted * 9 // 10


def _frames(
    sprites: Sprites,
    captions: Captions,
    views: Sequence[View],
    moved: Sequence[Sequence[Card]] | None,
    shown: list[int],
    shrink: int,
) -> Iterator[bytes]:
    before = None
    for n, following in zip(shown, [*shown[1:], None], strict=True):
        view, marked = views[n], moved[n] if moved else ()
        board = (
            compose_win(sprites, captions) if view.won else compose(sprites, view, captions, marked)
        )
        if shrink > 1:
            full = sprites.palette.coloured(board).convert("RGB")
            board = sprites.palette.match(full.reduce(shrink))
        if following is None:
            duration = _LAST_MS
        elif before is None:
            duration = _FIRST_MS
        else:
            duration = _DRAW_MS if view.stock != views[n - 1].stock else _MOVE_MS
        patch, at = (board, (0, 0)) if before is None else _changes(before, board)
        options = {"duration": duration, "disposal": 1, "transparency": _UNCHANGED}
        yield b"".join(GifImagePlugin.getdata(patch, at, **options))
        before = board


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    patch.paste(_UNCHANGED, mask=difference.crop(box).point(_SAME, "1"))
    return patch, box[:2]
