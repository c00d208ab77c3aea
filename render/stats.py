"""A player's calendar of dailies and spread of scores."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from render.lettering import write
from render.pen import Pen
from render.poster import WIDTH, encoded, lay_heading, write_fitted
from render.themes import BLACK, Colour, Theme, mix, theme_named

_WEEKS = 18
CALENDAR_DAYS = 7 * (_WEEKS - 1) + 1  # ending today, these fit whichever weekday it is
HEIGHT = 700

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_CELL, _GRID_X, _GRID_Y = 37, 72, 164
_BARS, _BAR_SPAN, _BAR_WIDTH = 8, 100, 86
_BARS_X, _BASELINE, _TALLEST = 40, 648, 112


class _Label(NamedTuple):
    at: tuple[float, float]
    text: str
    size: int
    colour: Colour
    anchor: str = "ms"


def draw_stats(
    name: str,
    today: date,
    days: Mapping[date, bool],
    scores: Sequence[tuple[int, int]],
    theme: str = "classic",
) -> bytes:
    """A PNG. `days` says whether each daily tried was won; `scores` is (score, games) pairs."""
    colours = theme_named(theme)
    pen = Pen((WIDTH, HEIGHT), colours.felt, fine=2)
    lay_heading(pen, colours, 72)
    labels = _calendar(pen, colours, today, days) + _spread(pen, colours, scores)
    sheet = pen.image()
    write_fitted(sheet, (WIDTH / 2, 49), name, 720, (38, 24), colours.gold, "Player")
    for label in labels:
        write(sheet, *label)
    return encoded(sheet)


def score_bars(scores: Sequence[tuple[int, int]]) -> list[int]:
    """Games in each hundred of points; the last bar takes all that are higher."""
    bars = [0] * _BARS
    for score, games in scores:
        bars[min(max(score, 0) // _BAR_SPAN, _BARS - 1)] += games
    return bars


def _calendar(pen: Pen, theme: Theme, today: date, days: Mapping[date, bool]) -> list[_Label]:
    pen.box((14, 84, WIDTH - 14, 434), 14, theme.tray)
    faint = mix(theme.tray, theme.chalk, 0.75)
    labels = [_Label((32, 121), "Dailies", 30, theme.chalk, "ls")]
    first_monday = today - timedelta(today.weekday() + 7 * (_WEEKS - 1))
    shown = [today - timedelta(n) for n in range(CALENDAR_DAYS)]
    for day in shown:
        week, weekday = divmod((day - first_monday).days, 7)
        x, y = _GRID_X + week * _CELL, _GRID_Y + weekday * _CELL
        _lay_day(pen, theme, x, y, days.get(day))
        if day == today:
            pen.box((x - 3, y - 3, x + _CELL - 1, y + _CELL - 1), 9, None, theme.chalk, 3)
        if day.day == 1:
            at = (min(x, WIDTH - 72), _GRID_Y - 9)
            labels.append(_Label(at, _MONTHS[day.month - 1], 22, faint, "ls"))
    for weekday, letter in enumerate("MTWTFSS"):
        labels.append(_Label((46, _GRID_Y + weekday * _CELL + 25), letter, 22, faint))
    for x, won, word in ((390, True, "won"), (570, False, "tried")):
        _lay_day(pen, theme, x, 94, won)
        count = sum(days.get(day) == won for day in shown)
        labels.append(_Label((x + 42, 120), f"{count} {word}", 26, theme.chalk, "ls"))
    return labels


def _lay_day(pen: Pen, theme: Theme, x: int, y: int, won: bool | None) -> None:
    """A tick on gold for a win, a ring for a try."""
    size = _CELL - 4
    pen.box(
        (x, y, x + size, y + size), 7, theme.gold if won else mix(theme.tray, theme.chalk, 0.12)
    )
    if won:
        pen.line([(x + 8, y + 17), (x + 14, y + 23), (x + 25, y + 10)], BLACK, 4)
    elif won is not None:
        pen.dot(x + size / 2, y + size / 2, 10, None, theme.chalk, 3.5)


def _spread(pen: Pen, theme: Theme, scores: Sequence[tuple[int, int]]) -> list[_Label]:
    pen.box((14, 446, WIDTH - 14, HEIGHT - 14), 14, theme.tray)
    faint, bars = mix(theme.tray, theme.chalk, 0.75), score_bars(scores)
    labels = [_Label((32, 484), "Standard scores", 30, theme.chalk, "ls")]
    if total := sum(bars):
        games = f"{total:,} game{'s' * (total != 1)}"
        labels.append(_Label((WIDTH - 32, 483), games, 26, theme.chalk, "rs"))
    else:
        labels.append(_Label((WIDTH / 2, 580), "Finish a game to start the chart", 28, faint))
    for n, count in enumerate(bars):
        left = _BARS_X + n * _BAR_WIDTH
        middle = left + _BAR_WIDTH / 2
        labels.append(_Label((middle, _BASELINE + 27), f"{n * _BAR_SPAN}+", 22, faint))
        if count > 0:
            top = _BASELINE - max(6, _TALLEST * count / max(bars))
            colour = theme.gold if count == max(bars) else mix(theme.tray, theme.gold, 0.7)
            pen.box((left + 7, top, left + _BAR_WIDTH - 7, _BASELINE), 3, colour)
            figure = f"{count:,}" if count < 10_000 else f"{count // 1000:,}k"
            labels.append(_Label((middle, top - 8), figure, 24, theme.chalk))
    pen.box((_BARS_X, _BASELINE, WIDTH - _BARS_X, _BASELINE + 2), 0, faint)
    return labels
