"""What a new painter does first, so that no player's board waits for it."""

from render.board import warm
from render.themes import THEMES


def warm_up() -> None:
    for theme in THEMES:
        warm(theme)
