"""The bare table, and the places on it where cards go."""

from PIL import Image

from render.captions import Captions
from render.cards import SIZE
from render.emblems import crown, infinity, pip, recycle
from render.layout import CARD_WIDTH, COLUMN_X, CORNER, FELT_Y, HEIGHT, RAIL_Y, WIDTH
from render.lettering import write, write_within
from render.palette import FELT_SHADES, Palette
from render.pen import Pen
from render.themes import BLACK, WHITE, Colour, Theme, mix

_MIDDLE = CARD_WIDTH // 2


def bare_table(theme: Theme, palette: Palette) -> Image.Image:
    """The table as palette indices. Light falls off by rows only, which costs a PNG nothing."""
    table = Image.new("L", (WIDTH, HEIGHT))
    for n in range(FELT_SHADES):
        top = FELT_Y + (HEIGHT - FELT_Y) * n // FELT_SHADES
        table.paste(palette.first_felt + n, (0, top, WIDTH, HEIGHT))
    table.paste(palette.match(_tray_and_rail(theme)))
    crest = _crest()
    ink = palette.indices([mix(theme.felt, theme.chalk, 1 / 8), theme.felt])
    at = ((WIDTH - crest.width) // 2, HEIGHT - crest.height - 22)
    table.paste(ink[1], at, crest.point(lambda cover: 255 * (cover > 60), "1"))
    table.paste(ink[0], at, crest.point(lambda cover: 255 * (cover > 160), "1"))
    return table


def _tray_and_rail(theme: Theme) -> Image.Image:
    sheet = Image.new("RGB", (WIDTH, FELT_Y + 4), theme.tray)
    for top, colour in (
        (RAIL_Y - 1, mix(theme.tray, BLACK, 0.5)),
        (RAIL_Y, mix(theme.rail, theme.gold, 0.75)),
        (RAIL_Y + 1, mix(theme.rail, theme.gold, 0.25)),
        (RAIL_Y + 2, theme.rail),
        (FELT_Y - 3, mix(theme.rail, BLACK, 0.25)),
        (FELT_Y - 1, mix(theme.rail, theme.gold, 0.5)),
        (FELT_Y, mix(theme.felt, BLACK, 0.5)),
        (FELT_Y + 1, mix(theme.felt, BLACK, 0.25)),
        (FELT_Y + 3, mix(theme.felt, BLACK, 0.125)),
    ):
        sheet.paste(colour, (0, top, WIDTH, sheet.height))
    pen = Pen((8, 8))
    pip(pen, 1, 4, 4, 8, mix(theme.rail, theme.gold, 0.75))
    stud = pen.image()
    for n, x in enumerate(COLUMN_X):
        write(sheet, (x + _MIDDLE, FELT_Y - 5), str(n + 1), 24, theme.chalk)
        if n:
            sheet.paste(stud, (x - 8, RAIL_Y + 9), stud)
    return sheet


def _crest() -> Image.Image:
    pen = Pen((300, 72), BLACK, fine=3)
    for n, suit in enumerate((3, 2, 0, 1)):
        pip(pen, suit, 105 + 30 * n, 12, 20, WHITE)
    for x in (20, 218):
        pen.box((x, 11, x + 62, 13), 0, WHITE)
    sheet = pen.image().convert("L")
    write(sheet, (150, 64), "K L O N D I K E", 36, 255)
    return sheet


def _place(ground: Colour, theme: Theme, zoom: int) -> tuple[Pen, Colour]:
    pen, ink = Pen(SIZE, zoom=zoom), mix(ground, theme.chalk, 0.625 if theme.banded else 0.375)
    pen.box((0, 0, *SIZE), CORNER, mix(ground, BLACK, 0.25), ink, 2)
    return pen, ink


def waste_place(theme: Theme, zoom: int = 1) -> Image.Image:
    return _place(theme.tray, theme, zoom)[0].image()


def foundation_place(theme: Theme, suit: int, zoom: int = 1) -> Image.Image:
    pen, ink = _place(theme.tray, theme, zoom)
    pip(pen, suit, _MIDDLE, 82, 52, ink)
    sheet = pen.image()
    write(sheet, (_MIDDLE * zoom, 42 * zoom), "A", 32 * zoom, ink)
    return sheet


def column_place(theme: Theme, zoom: int = 1) -> Image.Image:
    pen, ink = _place(theme.felt, theme, zoom)
    crown(pen, _MIDDLE, 64, 50, ink)
    return pen.image()


def stock_place(theme: Theme, can_recycle: bool, zoom: int = 1) -> Image.Image:
    pen, ink = _place(theme.tray, theme, zoom)
    if can_recycle:
        recycle(pen, _MIDDLE, 58, 28, theme.chalk)
    else:
        pen.dot(_MIDDLE, 56, 28, None, ink, 8)
        pen.line("M 33 73 L 67 39", ink, 8)
    return pen.image()


def stock_pile(
    theme: Theme,
    back: Image.Image,
    count: int,
    can_recycle: bool,
    recycles_left: int | None,
    captions: Captions,
) -> Image.Image:
    """The stock with its count, or its empty place, above a label with the passes left."""
    sheet, pen = back.copy() if count else stock_place(theme, can_recycle), Pen(SIZE)
    if count:
        pen.dot(_MIDDLE, 67, 28, theme.back)
        pen.dot(_MIDDLE, 67, 27, None, theme.gold, 2)
    if not count and not can_recycle and recycles_left != 0:
        return sheet  # every card has been played, so passes no longer matter
    last = recycles_left == 0
    pen.box((4, 101, CARD_WIDTH - 4, 130), 5, theme.gold if last else theme.back, theme.gold)
    if not last:
        recycle(pen, 30, 116, 9, theme.chalk)
    if recycles_left is None:
        pen.line(infinity(64, 116, 15), theme.chalk, 3.25)
    sheet.alpha_composite(pen.image())
    if count:
        write(sheet, (_MIDDLE, 79), str(count), 34, theme.chalk)
    if last:
        label = captions.last_pass if count else captions.no_passes
        write_within(sheet, (_MIDDLE, 122), label, 18, BLACK, CARD_WIDTH - 12)
    elif recycles_left is not None:
        write(sheet, (63, 124), f"×{recycles_left}", 24, theme.chalk)
    return sheet
