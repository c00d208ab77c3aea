"""A game as an animation."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.pictures.captions import captions
from bot.pictures.picture import Picture
from bot.play.games.summary import Summary
from bot.words.games import result
from bot.words.saying import say
from engine.cards import Card
from engine.view import View
from render.animation import EXTENSION, draw_replay


def replay_job(theme: str) -> Callable[[Sequence[View], Sequence[Sequence[Card]]], bytes]:
    """Make the job that a worker calls with a game's views and the cards that each move shifted."""
    return partial(draw_replay, theme=theme, captions=captions())


def replay_picture(animation: bytes, game: Summary) -> Picture:
    alt = say("An animation of the game, move by move. {result}.", result=result(game))
    return Picture(animation, f"replay.{EXTENSION}", alt)
