"""A player's badges, spread of scores and accuracy over time."""

import asyncio
from collections.abc import Collection, Sequence
from statistics import fmean

from babel.numbers import format_compact_decimal

from bot.facts.progress import Badge
from bot.pictures.captions import percent_scale
from bot.pictures.picture import Picture
from bot.pictures.podium import nameless
from bot.words.figures import percent
from bot.words.markup import PLAIN
from bot.words.progress import badge_lines, badge_name, badges_count
from bot.words.saying import number, reader, say, say_as, say_count, speaking
from render.graph import GraphWords
from render.stats import StatsWords, draw_stats, score_bars


async def stats_picture(
    name: str,
    badges: Collection[Badge],
    scores: Sequence[tuple[int, int]],
    theme: str,
    *,
    accuracy: Sequence[float] = (),
    username: str = "",
) -> Picture:
    """Draw the picture. `badges` are those earned, and `scores` is (score, games) pairs.

    `accuracy` is from 0 to 1, oldest first. `username` stands in for a name that can't be drawn.
    """
    with speaking(markup=PLAIN):
        words = stats_words(name, badges, scores, username, accuracy)
        alt = stats_in_words(badges, scores, accuracy)
    png = await asyncio.to_thread(draw_stats, words, scores, theme, accuracy)
    return Picture(png, "stats.png", alt)


def stats_in_words(
    badges: Collection[Badge], scores: Sequence[tuple[int, int]], accuracy: Sequence[float] = ()
) -> str:
    """What the picture shows: its alt text, and what a player without pictures reads."""
    sentences = []
    if scores:
        low, high = min(scores)[0], max(scores)[0]
        sentences.append(say("Standard scores run from {low} to {high}.", low=low, high=high))
    if accuracy:
        sentences.append(
            say(
                "Accuracy went from {first} to {last}, and averages {mean}.",
                first=percent(accuracy[0]),
                last=percent(accuracy[-1]),
                mean=percent(fmean(accuracy)),
            )
        )
    return "\n".join([*badge_lines(badges), " ".join(sentences)]).strip()


def stats_words(
    name: str,
    badges: Collection[Badge],
    scores: Sequence[tuple[int, int]],
    username: str = "",
    accuracy: Sequence[float] = (),
) -> StatsWords:
    locale, bars = reader().language.locale, score_bars(scores)
    return StatsWords(
        names=(name, username),
        nameless=nameless(),
        badges=badges_count(badges),
        each_badge=tuple((badge_name(badge), badge in badges) for badge in Badge),
        scores=say("Standard scores"),
        games=say_count("{n} game", "{n} games", sum(bars)),
        no_games=say("Finish a game to start the chart"),
        bars=tuple(
            number(games) if games < 10_000 else format_compact_decimal(games, locale=locale)
            for games in bars
        ),
        accuracy=GraphWords(
            title=say("Accuracy over time"),
            note=say("Average {mean}", mean=percent(fmean(accuracy))) if accuracy else "",
            scale=percent_scale(),
            first=say_as("the left end of a graph", "Earlier") if len(accuracy) > 1 else "",
            last=say_as("the right end of a graph", "Latest"),
        ),
    )
