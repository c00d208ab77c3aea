"""A game as an animation."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.pictures.captions import captions
from engine.cards import Card
from engine.view import View
from render.animation import EXTENSION, draw_replay

REPLAY_NAME = f"replay.{EXTENSION}"


def replay_job(theme: str) -> Callable[[Sequence[View], Sequence[Sequence[Card]]], bytes]:
    """For a worker to call with a game's views, and the cards that each move shifted."""
    return partial(draw_replay, theme=theme, captions=captions())
