"""A month's calendar of stars, over a bar that leads to its three trophies."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from render.emblems import star, trophy
from render.lettering import write_within
from render.pen import Pen
from render.poster import WIDTH, Label, encoded, lay_heading
from render.themes import Colour, Theme, mix, theme_named

_LEFT, _TOP, _CELL_WIDTH, _CELL_HEIGHT, _GAP = 23, 124, 104, 80, 6
_BAR_LEFT, _BAR_RIGHT, _TROPHIES_HEIGHT = 40, 690, 140
_METALS: tuple[Colour, ...] = (222, 142, 78), (212, 220, 230), (255, 208, 64)


class CalendarWords(NamedTuple):
    month: str
    stars: str  # the month's total
    weekdays: tuple[str, ...]  # a letter each, from Monday


def draw_calendar(
    words: CalendarWords,
    days: Sequence[date],
    stars: Mapping[date, int],
    today: date,
    needed: Sequence[int],
    theme: str = "classic",
) -> bytes:
    """Draw a PNG of a month's `days`. `needed` is the stars for bronze, silver and gold."""
    colours, skipped = theme_named(theme), days[0].weekday()
    bottom = _TOP + _CELL_HEIGHT * ((skipped + len(days) + 6) // 7) + 4
    pen = Pen((WIDTH, bottom + _TROPHIES_HEIGHT + 26), colours.felt, fine=2)
    lay_heading(pen, colours, 72)
    pen.box((14, 84, WIDTH - 14, bottom), 14, colours.tray)
    labels = [
        Label((28, 49), words.month, 38, colours.gold, 450, "ls"),
        Label((WIDTH - 28, 49), words.stars, 34, colours.gold, 240, "rs"),
    ]
    for column, name in enumerate(words.weekdays):
        middle = _LEFT + column * _CELL_WIDTH + (_CELL_WIDTH - _GAP) / 2
        labels.append(Label((middle, _TOP - 10), name, 24, colours.chalk, _CELL_WIDTH - _GAP))
    for place, day in enumerate(days, skipped):
        x, y = _LEFT + place % 7 * _CELL_WIDTH, _TOP + place // 7 * _CELL_HEIGHT
        labels.append(_lay_day(pen, colours, (x, y), day, today, stars.get(day)))
    labels += _lay_trophies(pen, colours, bottom + 12, sum(stars.values()), needed)
    sheet = pen.image()
    for label in labels:
        write_within(sheet, *label)
    return encoded(sheet)


def _lay_day(
    pen: Pen, theme: Theme, at: tuple[int, int], day: date, today: date, stars: int | None
) -> Label:
    """Draw a day's stars, or a dash if it was played and not won. Days to come have no tile."""
    (x, y), width = at, _CELL_WIDTH - _GAP
    area, middle = (x, y, x + width, y + _CELL_HEIGHT - _GAP), x + width / 2
    if day <= today:
        tile = mix(theme.tray, theme.chalk, 0.1)
        pen.box(area, 10, tile, theme.chalk if day == today else None, 3)
    if stars == 0:
        pen.box((middle - 14, y + 50, middle + 14, y + 56), 3, theme.chalk)
    for n in range(stars or 0):
        pen.shape(star(middle + 30 * n - 15 * ((stars or 0) - 1), y + 53, 16, 7.5, 5), theme.gold)
    ink = theme.chalk if day <= today else mix(theme.tray, theme.chalk, 0.55)
    return Label((middle, y + 30), str(day.day), 28, ink, width)


def _lay_trophies(
    pen: Pen, theme: Theme, top: int, stars: int, needed: Sequence[int]
) -> list[Label]:
    """Draw the bar, with each trophy over the stars that it needs. One not yet won is dim."""

    def along(count: int) -> float:
        return _BAR_LEFT + (_BAR_RIGHT - _BAR_LEFT) * min(count / needed[-1], 1)

    dim, labels = mix(theme.tray, theme.chalk, 0.25), []
    pen.box((14, top, WIDTH - 14, top + _TROPHIES_HEIGHT), 14, theme.tray)
    pen.box((_BAR_LEFT, top + 84, _BAR_RIGHT, top + 98), 4, dim)
    if stars:
        pen.box((_BAR_LEFT, top + 84, along(stars), top + 98), 4, theme.gold)
    for count, metal in zip(needed, _METALS, strict=True):
        x, won = along(count), stars >= count
        if won:
            trophy(pen, x, top + 43, 68, metal)
        else:
            trophy(pen, x, top + 53, 46, mix(theme.tray, metal, 0.45))
        pen.box((x - 2, top + 80, x + 2, top + 102), 0, theme.chalk)
        pen.shape(star(x + 22, top + 120, 12, 5.5, 5), theme.gold)
        labels.append(Label((x + 6, top + 130), str(count), 28, theme.chalk, 60, "rs"))
    return labels
