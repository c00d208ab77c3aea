"""The pictures of a review."""

from typing import TYPE_CHECKING

from bot.pictures.captions import captions, percent_scale
from bot.pictures.picture import Picture
from bot.words.figures import percent
from bot.words.markup import PLAIN
from bot.words.piles import MAX_ALT_TEXT, alt_text
from bot.words.saying import say, speaking
from engine.moves import Move
from engine.view import View
from render.graph import GraphWords
from render.review import Chances, chance_at, draw_chances, draw_review

if TYPE_CHECKING:
    from bot.play.services import Services

__all__ = ["Chances", "chances_in_words", "chances_picture", "review_picture"]


async def review_picture(
    services: "Services",
    view: View,
    theme: str,
    chances: Chances,
    *,
    arrow: Move | None = None,
    tray: bool = False,
) -> Picture:
    """The board at a decision with the better move as an arrow, over the graph."""
    with speaking(markup=PLAIN):
        words, graph = _graph_words(chances), chances_in_words(chances)
    png = await services.painter.run(
        draw_review, view, chances, theme, words, captions(), arrow, tray
    )
    board = alt_text(view, tray, MAX_ALT_TEXT - len(graph) - 1)
    return Picture(png, "review.png", f"{board} {graph}")


async def chances_picture(services: "Services", theme: str, chances: Chances) -> Picture:
    """The graph alone."""
    with speaking(markup=PLAIN):
        words, alt = _graph_words(chances), chances_in_words(chances)
    png = await services.painter.run(draw_chances, chances, theme, words)
    return Picture(png, "chances.png", alt)


def chances_in_words(chances: Chances) -> str:
    """What the graph shows: its alt text, and what a player without pictures reads."""
    shares = [share for _, share in chances.points]
    sentences = [
        say(
            "The chance of winning began at {first}, peaked at {best} and ended at {last}.",
            first=percent(shares[0]),
            best=percent(max(shares)),
            last=percent(shares[-1]),
        )
    ]
    if (move := chances.current) is not None:
        chance = percent(chance_at(chances, move))
        sentences.append(say("At move {move} it was {chance}.", move=move, chance=chance))
    return " ".join(sentences)


def _graph_words(chances: Chances) -> GraphWords:
    if not chances.points:
        raise ValueError("A graph of chances needs at least one point.")
    first, last = chances.points[0][0], chances.points[-1][0]
    return GraphWords(
        title=say("Chance of winning"),
        note="" if chances.current is None else say("Move {move}", move=chances.current),
        scale=percent_scale(),
        first=say("Move {move}", move=first) if first else say("The deal"),
        last=say("Move {move}", move=last) if last > first else "",
    )
