"""The board as a PNG."""

from collections.abc import Sequence
from functools import lru_cache

from cachetools.func import ttl_cache

from engine.cards import Card
from engine.moves import Move
from engine.view import View
from render import marks, scene
from render.captions import Captions
from render.layout import CARD_HEIGHT, FELT_Y, HEIGHT, RAIL_Y, Box, card_tops
from render.png import MAX_BYTES, Band, Rows, band_of, png_of, png_within_limit
from render.sprites import Sprites, sprites_for
from render.tray import compose_tray, tiles_for
from render.win import celebration, draw_win

# A part is kept only for its player's next few taps, so that memory follows the load.
# There must be room for one for each player, or it would be dropped before their next tap.
_MOST_KEPT, _KEPT_SECONDS = 1024, 10


def warm(theme: str) -> None:
    """Build a theme's sprites, which its first board and first win would otherwise wait for."""
    celebration(sprites_for(theme))
    tiles_for(sprites_for(theme))


def draw_board(
    view: View,
    theme: str = "classic",
    *,
    captions: Captions,
    moved: Sequence[Card] = (),
    hint: Move | None = None,
    tray: bool = False,
) -> bytes:
    """A PNG with the `moved` cards marked where they lie in view, and `hint` as an arrow.

    `tray` adds the seen stock and waste cards above it. A won view gives the win picture.
    Raises ValueError for an unknown theme.
    """
    if view.won:
        return draw_win(theme, (), captions)
    sprites = sprites_for(theme)
    if hint is None:
        bands = _bands(sprites, view, captions, scene.marked_boxes(view, moved))
        if tray:
            stock_only = view._replace(face_up=(), hidden=(), foundations=())
            bands.insert(0, _tray(sprites, stock_only, captions))
        png = png_of(bands, sprites.palette.rgb)
        if len(png) <= MAX_BYTES:
            return png
    return png_within_limit(
        scene.compose(sprites, view, captions, moved, hint, tray), sprites.palette.rgb
    )


def _bands(sprites: Sprites, view: View, captions: Captions, boxes: tuple[Box, ...]) -> list[Band]:
    top_row = _table(sprites).copy(0, RAIL_Y)
    scene.lay_top_row(top_row.picture, sprites, view, captions)
    for box in boxes:
        if box[1] < RAIL_Y:
            marks.ring(top_row.picture, sprites.palette, sprites.theme.gold, box)
    in_columns = tuple(box for box in boxes if box[1] > RAIL_Y)
    columns = _columns(sprites, view.hidden, view.face_up, in_columns)
    bands = [top_row.deflated(), _bare(sprites, RAIL_Y, FELT_Y), columns]
    if FELT_Y + columns.rows < HEIGHT:
        bands.append(_bare(sprites, FELT_Y + columns.rows, HEIGHT))
    return bands


# Most taps are draws, which leave the columns as they were. An entry is about 22 KiB.
@ttl_cache(_MOST_KEPT, _KEPT_SECONDS)
def _columns(
    sprites: Sprites, hidden: tuple[int, ...], face_up: tuple[bytes, ...], boxes: tuple[Box, ...]
) -> Band:
    """The felt, down to just below the longest column."""
    lowest = max(card_tops(n, len(pile) or 1)[-1] for n, pile in zip(hidden, face_up, strict=True))
    end = min((lowest + CARD_HEIGHT + 24) // 16 * 16, HEIGHT)
    felt = _table(sprites).copy(FELT_Y, end)
    scene.lay_columns(felt.picture, sprites, hidden, face_up, FELT_Y)
    for left, top, right, bottom in boxes:
        box = (left, top - FELT_Y, right, bottom - FELT_Y)
        marks.ring(felt.picture, sprites.palette, sprites.theme.gold, box)
    return felt.deflated()


# A move between columns leaves the tray as it was. An entry is about 4 KiB.
@ttl_cache(_MOST_KEPT, _KEPT_SECONDS)
def _tray(sprites: Sprites, stock_only: View, captions: Captions) -> Band:
    return band_of(compose_tray(sprites, stock_only, captions))


@lru_cache(maxsize=72)
def _bare(sprites: Sprites, top: int, bottom: int) -> Band:
    return _table(sprites).copy(top, bottom).deflated(thorough=True)


@lru_cache(maxsize=3)
def _table(sprites: Sprites) -> Rows:
    return Rows.of(sprites.table)
