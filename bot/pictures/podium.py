"""The podium of a daily, a race or an event."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.facts.names import split_tag
from bot.pictures.picture import Picture
from bot.words.markup import PLAIN
from bot.words.piles import MAX_ALT_TEXT
from bot.words.saying import say, say_as, speaking, verbatim
from render.podium import Placing, PodiumWords, draw_podium

__all__ = ["Placing", "podium_picture"]

Runner = Callable[[Callable[[], bytes]], Awaitable[bytes]]


async def podium_picture(
    title: str, subtitle: str, placings: Sequence[Placing], run: Runner = asyncio.to_thread
) -> Picture:
    """Up to three placings. Give names as they were written, and other words without markup."""
    with speaking(markup=PLAIN):
        words = PodiumWords(title, subtitle, say("The podium is empty"), nameless())
        steps = [
            say(
                "Place {place}: {name}, {detail}.",
                place=placing.place,
                name=verbatim(placing.name),
                detail=placing.detail,
            )
            for placing in placings
        ]
        alt = " ".join([say("A podium."), *steps]) if steps else say("A podium. It is empty.")
    split = ((one, *split_tag(one.name)) for one in placings)
    drawn = [one._replace(name=name, tag=tag) for one, name, tag in split]
    png = await run(partial(draw_podium, words, drawn))
    return Picture(png, "podium.png", alt[:MAX_ALT_TEXT])


def nameless() -> str:
    return say_as("in place of a name that can't be drawn", "Player")
