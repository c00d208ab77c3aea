"""A player's calendar of dailies, spread of scores and accuracy over time."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from render import graph
from render.graph import GraphWords
from render.lettering import shown_name, write_within
from render.pen import Pen
from render.poster import WIDTH, Label, encoded, lay_heading, write_fitted
from render.themes import BLACK, Theme, mix, theme_named

_WEEKS = 18
CALENDAR_DAYS = 7 * (_WEEKS - 1) + 1  # ending today, these fit whichever weekday it is
HEIGHT = 700

_CELL, _GRID_X, _GRID_Y = 37, 72, 164
_BARS, _BAR_SPAN, _BAR_WIDTH = 8, 100, 86
_BARS_X, _BASELINE, _TALLEST = 40, 648, 112


class StatsWords(NamedTuple):
    names: tuple[str, ...]  # the first that the fonts cover is shown
    nameless: str
    dailies: str
    won: str
    tried: str
    months: tuple[str, ...]
    weekdays: tuple[str, ...]  # a letter each, from Monday
    scores: str
    games: str
    no_games: str
    bars: tuple[str, ...]  # the figure for each of `score_bars`
    accuracy: GraphWords


def draw_stats(
    words: StatsWords,
    today: date,
    days: Mapping[date, bool],
    scores: Sequence[tuple[int, int]],
    theme: str = "classic",
    accuracy: Sequence[float] = (),
) -> bytes:
    """A PNG. `days` says whether each daily tried was won; `scores` is (score, games) pairs.

    `accuracy` is from 0 to 1, oldest first. With none, its graph is left out.
    """
    colours = theme_named(theme)
    pen = Pen((WIDTH, HEIGHT + graph.HEIGHT + 12 if accuracy else HEIGHT), colours.felt, fine=2)
    lay_heading(pen, colours, 72)
    labels = _calendar(pen, colours, words, today, days) + _spread(pen, colours, words, scores)
    if accuracy:
        top, last = HEIGHT - 2, len(accuracy) - 1
        line = [
            graph.place(top, n / last if last else 1, share) for n, share in enumerate(accuracy)
        ]
        labels += graph.lay_graph(pen, colours, top, words.accuracy, line)
    sheet = pen.image()
    name = shown_name(words.names, words.nameless)
    write_fitted(sheet, (WIDTH / 2, 49), name, 720, (38, 24), colours.gold)
    for label in labels:
        write_within(sheet, *label)
    return encoded(sheet)


def calendar_days(today: date) -> list[date]:
    return [today - timedelta(n) for n in range(CALENDAR_DAYS)]


def score_bars(scores: Sequence[tuple[int, int]]) -> list[int]:
    """Games in each hundred of points; the last bar takes all that are higher."""
    bars = [0] * _BARS
    for score, games in scores:
        bars[min(max(score, 0) // _BAR_SPAN, _BARS - 1)] += games
    return bars


def _calendar(
    pen: Pen, theme: Theme, words: StatsWords, today: date, days: Mapping[date, bool]
) -> list[Label]:
    pen.box((14, 84, WIDTH - 14, 434), 14, theme.tray)
    faint = mix(theme.tray, theme.chalk, 0.75)
    labels = [Label((32, 121), words.dailies, 30, theme.chalk, 270, "ls")]
    first_monday = today - timedelta(today.weekday() + 7 * (_WEEKS - 1))
    for day in calendar_days(today):
        week, weekday = divmod((day - first_monday).days, 7)
        x, y = _GRID_X + week * _CELL, _GRID_Y + weekday * _CELL
        _lay_day(pen, theme, x, y, days.get(day))
        if day == today:
            pen.box((x - 3, y - 3, x + _CELL - 1, y + _CELL - 1), 9, None, theme.chalk, 3)
        if day.day == 1:
            at = (min(x, WIDTH - 72), _GRID_Y - 9)
            labels.append(
                Label(
                    at, words.months[day.month - 1], 22, faint, min(120, WIDTH - 20 - at[0]), "ls"
                )
            )
    for weekday, letter in enumerate(words.weekdays):
        labels.append(Label((46, _GRID_Y + weekday * _CELL + 25), letter, 22, faint, 40))
    for x, won, word in ((316, True, words.won), (532, False, words.tried)):
        _lay_day(pen, theme, x, 94, won)
        labels.append(Label((x + 42, 120), word, 26, theme.chalk, 166, "ls"))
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


def _spread(
    pen: Pen, theme: Theme, words: StatsWords, scores: Sequence[tuple[int, int]]
) -> list[Label]:
    pen.box((14, 446, WIDTH - 14, HEIGHT - 14), 14, theme.tray)
    faint, bars = mix(theme.tray, theme.chalk, 0.75), score_bars(scores)
    labels = [Label((32, 484), words.scores, 30, theme.chalk, 440, "ls")]
    if any(bars):
        labels.append(Label((WIDTH - 32, 483), words.games, 26, theme.chalk, 240, "rs"))
    else:
        labels.append(Label((WIDTH / 2, 580), words.no_games, 28, faint, 700))
    for n, count in enumerate(bars):
        left = _BARS_X + n * _BAR_WIDTH
        middle = left + _BAR_WIDTH / 2
        labels.append(Label((middle, _BASELINE + 27), f"{n * _BAR_SPAN}+", 22, faint, _BAR_WIDTH))
        if count > 0:
            top = _BASELINE - max(6, _TALLEST * count / max(bars))
            colour = theme.gold if count == max(bars) else mix(theme.tray, theme.gold, 0.7)
            pen.box((left + 7, top, left + _BAR_WIDTH - 7, _BASELINE), 3, colour)
            labels.append(Label((middle, top - 8), words.bars[n], 24, theme.chalk, _BAR_WIDTH - 4))
    pen.box((_BARS_X, _BASELINE, WIDTH - _BARS_X, _BASELINE + 2), 0, faint)
    return labels
