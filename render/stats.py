"""A player's badges, spread of scores and accuracy over time."""

from collections.abc import Sequence
from typing import NamedTuple

from render import graph
from render.graph import GraphWords
from render.lettering import shown_name, write_within
from render.pen import Pen
from render.poster import WIDTH, Label, encoded, lay_heading, write_fitted
from render.themes import BLACK, Theme, mix, theme_named

HEIGHT = 700

_BADGES_X, _BADGES_Y, _BADGE_WIDTH, _BADGE_HEIGHT, _BADGE_ROWS = 32, 138, 358, 41, 7
_BARS, _BAR_SPAN, _BAR_WIDTH = 8, 100, 86
_BARS_X, _BASELINE, _TALLEST = 40, 648, 112


class StatsWords(NamedTuple):
    names: tuple[str, ...]  # the first that the fonts cover is shown
    nameless: str
    badges: str  # the heading
    each_badge: tuple[tuple[str, bool], ...]  # its name, and whether it is earned
    scores: str
    games: str
    no_games: str
    bars: tuple[str, ...]  # the figure for each of `score_bars`
    accuracy: GraphWords


def draw_stats(
    words: StatsWords,
    scores: Sequence[tuple[int, int]],
    theme: str = "classic",
    accuracy: Sequence[float] = (),
) -> bytes:
    """A PNG. `scores` is (score, games) pairs.

    `accuracy` is from 0 to 1, oldest first. With none, its graph is left out.
    """
    colours = theme_named(theme)
    pen = Pen((WIDTH, HEIGHT + graph.HEIGHT + 12 if accuracy else HEIGHT), colours.felt, fine=2)
    lay_heading(pen, colours, 72)
    labels = _badges(pen, colours, words) + _spread(pen, colours, words, scores)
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


def score_bars(scores: Sequence[tuple[int, int]]) -> list[int]:
    """Games in each hundred of points; the last bar takes all that are higher."""
    bars = [0] * _BARS
    for score, games in scores:
        bars[min(max(score, 0) // _BAR_SPAN, _BARS - 1)] += games
    return bars


def _badges(pen: Pen, theme: Theme, words: StatsWords) -> list[Label]:
    """Draw a tick on gold for each badge that is earned, and a ring for each that is not."""
    pen.box((14, 84, WIDTH - 14, 434), 14, theme.tray)
    faint = mix(theme.tray, theme.chalk, 0.65)
    labels = [Label((32, 121), words.badges, 30, theme.chalk, 700, "ls")]
    for n, (name, earned) in enumerate(words.each_badge):
        column, row = divmod(n, _BADGE_ROWS)
        x, y = _BADGES_X + column * _BADGE_WIDTH, _BADGES_Y + row * _BADGE_HEIGHT
        if earned:
            pen.dot(x + 16, y + 16, 16, theme.gold)
            pen.line([(x + 8, y + 17), (x + 14, y + 23), (x + 24, y + 10)], BLACK, 4)
        else:
            pen.dot(x + 16, y + 16, 14, None, faint, 2.5)
        ink = theme.chalk if earned else faint
        labels.append(Label((x + 41, y + 25), name, 25, ink, _BADGE_WIDTH - 48, "ls"))
    return labels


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
