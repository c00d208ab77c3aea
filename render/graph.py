"""A line of shares from 0 to 1, on a panel with a heading and a scale."""

from collections.abc import Sequence
from typing import NamedTuple

from render.pen import Pen, Point
from render.poster import WIDTH, Label
from render.themes import Theme, mix

HEIGHT = 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 108, WIDTH - 44, 70, HEIGHT - 42


class GraphWords(NamedTuple):
    title: str
    note: str  # opposite the title
    scale: tuple[str, ...]  # 0%, 50% and 100%
    first: str  # under the line's two ends
    last: str


def place(top: int, along: float, share: float) -> Point:
    """Where a value lies in a panel that begins at `top`. Both run from 0 to 1."""
    height = min(max(share, 0), 1) * (_BOTTOM - _TOP)
    return _LEFT + along * (_RIGHT - _LEFT), top + _BOTTOM - height


def lay_graph(
    pen: Pen, theme: Theme, top: int, words: GraphWords, line: Sequence[Point]
) -> list[Label]:
    """Draw through points from `place`, and return the labels that are still to be written."""
    pen.box((14, top, WIDTH - 14, top + HEIGHT), 14, theme.tray)
    floor, faint = top + _BOTTOM, mix(theme.tray, theme.chalk, 0.75)
    if len(line) > 1:
        under = [(line[0][0], floor), *line, (line[-1][0], floor)]
        pen.shape(under, mix(theme.tray, theme.gold, 1 / 3))
    labels = [
        Label((32, top + 38), words.title, 30, theme.chalk, 400, "ls"),
        Label((WIDTH - 32, top + 37), words.note, 26, theme.chalk, 290, "rs"),
        Label((_LEFT, floor + 31), words.first, 22, faint, 280, "ls"),
        Label((_RIGHT, floor + 31), words.last, 22, faint, 280, "rs"),
    ]
    for share, text in zip((0, 0.5, 1), words.scale, strict=True):
        y = place(top, 0, share)[1]
        pen.box((_LEFT, y - 1, _RIGHT, y + 1), 0, mix(theme.tray, theme.chalk, 0.375))
        labels.append(Label((_LEFT - 20, y + 8), text, 22, faint, 68, "rs"))
    if len(line) > 1:
        pen.line(line, theme.gold, 5)
    for point in (*line[:1], *line[-1:]):
        pen.dot(*point, 6, theme.gold)
    return labels
