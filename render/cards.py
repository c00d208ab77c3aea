"""The faces and the back, in full colour."""

from PIL import Image

from engine.cards import ACE, RANK_LABELS, Card, is_red, rank, suit
from render.courts import portrait
from render.emblems import pip, star
from render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER, INDEX_HEIGHT
from render.lettering import write
from render.pen import Pen
from render.themes import Colour, Theme

SIZE = (CARD_WIDTH, CARD_HEIGHT)
SMALL = (30, 62)  # in the tray, where 24 stand side by side
_MIDDLE = CARD_WIDTH // 2


class CardArt:
    """Draws one theme's cards as RGBA pictures, reusing the parts that they share."""

    def __init__(self, theme: Theme, zoom: int = 1) -> None:
        self._theme, self._zoom = theme, zoom
        self._pips: dict[tuple[int, int, Colour], Image.Image] = {}
        pen = Pen(SIZE, zoom=zoom)
        pen.box((0, 0, *SIZE), CORNER, None, theme.edge)
        self._edge = pen.image()
        pen.box((0, 0, *SIZE), CORNER, theme.edge)
        self._outline = pen.image().getchannel("A")

    def face(self, card: Card) -> Image.Image:
        theme, zoom = self._theme, self._zoom
        sheet, index_ink = self._indexed(card, INDEX_HEIGHT)
        self._stamp(sheet, card, 81, 17, 26, index_ink)
        if rank(card) > 10:
            figure = portrait(rank(card), suit(card), theme, zoom)
            sheet.paste(figure, (0, (CARD_HEIGHT - 100) * zoom))
        elif rank(card) == ACE:
            sheet.paste(self._medallion(card), (2 * zoom, 35 * zoom))
        else:
            self._stamp(sheet, card, _MIDDLE, 84, 68, theme.inks[suit(card)])
        return self._cut(sheet)

    def fanned(self, card: Card) -> Image.Image:
        """A face of which only the left side shows, so its suit goes under its rank."""
        sheet, index_ink = self._indexed(card, 68)
        self._stamp(sheet, card, 24, 50, 28, index_ink)
        return self._cut(sheet)

    def back(self) -> Image.Image:
        theme = self._theme
        pen = Pen(SIZE, theme.back, self._zoom)
        for row, y in enumerate(range(4, CARD_HEIGHT, 7)):
            for x in range(1 + 7 * (row % 2), CARD_WIDTH, 14):
                reach = (5.5, 1.8) if row % 2 else (2.5, 1.8)
                pen.shape(star(x, y, *reach, 4), theme.back_pattern)
        pen.box((0, 0, *SIZE), CORNER, None, theme.back, 8)
        pen.box((7, 7, CARD_WIDTH - 7, CARD_HEIGHT - 7), 3, None, theme.back_pattern)
        pen.box((0, 0, *SIZE), CORNER, None, theme.back_border, 3)
        y = CARD_HEIGHT // 2
        pen.dot(_MIDDLE, y, 27, theme.back)
        pen.dot(_MIDDLE, y, 24, None, theme.gold, 2)
        pen.shape(star(_MIDDLE, y, 19, 7, 8), theme.gold)
        pen.dot(_MIDDLE, y, 4, theme.back)
        return self._cut(pen.image())

    def small_face(self, card: Card) -> Image.Image:
        """Its rank is as tall as on a whole card, and squeezed to fit."""
        theme, (width, height) = self._theme, SMALL
        paper, ink = theme.paper, theme.inks[suit(card)]
        if theme.banded and is_red(card):
            paper, ink = ink, paper
        pen = Pen(SMALL)
        pen.box((0, 0, width, height), 4, paper, theme.edge if paper == theme.paper else None)
        pip(pen, suit(card), width / 2, 47, 24, ink)
        sheet, cover = pen.image(), Image.new("L", (200, 33 * 4))
        label = RANK_LABELS[rank(card) - 1]
        for n, letter in enumerate(label):
            write(cover, (8 + 68 * n, 28 * 4), letter, 35 * 4, 255, "ls")
        left, _, right, _ = cover.getbbox() or (0, 0, 1, 0)
        across = min((right - left) // 4, width - (4 if label == "10" else 7))
        cover = cover.resize((across, 33), Image.Resampling.BOX, (left, 0, right, cover.height))
        sheet.paste((*ink, 255), ((width - across) // 2, 1), cover)
        return sheet

    def small_back(self) -> Image.Image:
        theme, pen = self._theme, Pen(SMALL)
        pen.box((0, 0, *SMALL), 4, theme.back, theme.back_border, 2)
        for y in (16, 31, 46):
            pen.shape(star(SMALL[0] / 2, y, 7, 2.4, 4), theme.back_pattern)
        return pen.image()

    def _indexed(self, card: Card, band: int) -> tuple[Image.Image, Colour]:
        theme, zoom = self._theme, self._zoom
        sheet = Image.new("RGB", self._outline.size, theme.paper)
        ink = theme.inks[suit(card)]
        if theme.banded and is_red(card):
            sheet.paste(ink, (0, 0, sheet.width, (band + 1) * zoom))
            ink = theme.paper
        label = RANK_LABELS[rank(card) - 1]
        if label == "10":  # set tight, to fit in the waste's fan
            write(sheet, (5 * zoom, 29 * zoom), "1", 35 * zoom, ink, "ls")
            write(sheet, (22 * zoom, 29 * zoom), "0", 35 * zoom, ink, "ls")
        else:
            write(sheet, (8 * zoom, 29 * zoom), label, 35 * zoom, ink, "ls")
        return sheet, ink

    def _medallion(self, card: Card) -> Image.Image:
        theme = self._theme
        pen = Pen((96, 96), theme.paper, self._zoom)
        pen.shape(star(48, 48, 45, 38, 16), theme.gold)
        pen.dot(48, 48, 36, theme.paper)
        pip(pen, suit(card), 48, 50 if suit(card) == 2 else 47, 50, theme.inks[suit(card)])
        return pen.image()

    def _stamp(
        self, sheet: Image.Image, card: Card, x: int, y: int, size: int, colour: Colour
    ) -> None:
        key = (suit(card), size, colour)
        if key not in self._pips:
            pen = Pen((size, size), zoom=self._zoom)
            pip(pen, suit(card), size / 2, size / 2, size, colour)
            self._pips[key] = pen.image()
        stamp = self._pips[key]
        sheet.paste(stamp, ((x - size // 2) * self._zoom, (y - size // 2) * self._zoom), stamp)

    def _cut(self, sheet: Image.Image) -> Image.Image:
        edge = Image.new("RGB", sheet.size, self._theme.edge)
        sheet.paste(edge, mask=self._edge)
        sheet.putalpha(self._outline)
        return sheet
