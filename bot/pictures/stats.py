"""A player's calendar of dailies, spread of scores and accuracy over time."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date
from statistics import fmean

from babel.dates import get_day_names, get_month_names
from babel.numbers import format_compact_decimal

from bot.pictures.captions import percent_scale
from bot.pictures.picture import Picture
from bot.pictures.podium import nameless
from bot.words.figures import percent
from bot.words.markup import PLAIN
from bot.words.saying import number, reader, say, say_as, say_count, speaking
from render.graph import GraphWords
from render.stats import CALENDAR_DAYS, StatsWords, calendar_days, draw_stats, score_bars

__all__ = ["CALENDAR_DAYS", "stats_in_words", "stats_picture"]


async def stats_picture(
    name: str,
    today: date,
    dailies: Mapping[date, bool],
    scores: Sequence[tuple[int, int]],
    theme: str,
    *,
    accuracy: Sequence[float] = (),
    username: str = "",
) -> Picture:
    """`dailies` says whether each one tried was won, and `scores` is (score, games) pairs.

    `accuracy` is from 0 to 1, oldest first. `username` stands in for a name that can't be drawn.
    """
    with speaking(markup=PLAIN):
        words = stats_words(name, today, dailies, scores, username, accuracy)
        alt = stats_in_words(dailies, scores, accuracy)
    png = await asyncio.to_thread(draw_stats, words, today, dailies, scores, theme, accuracy)
    return Picture(png, "stats.png", alt)


def stats_in_words(
    dailies: Mapping[date, bool], scores: Sequence[tuple[int, int]], accuracy: Sequence[float] = ()
) -> str:
    """What the picture shows: its alt text, and what a player without pictures reads."""
    sentences = [
        say_count(
            "Recent dailies: played on {n} day and won on {won}.",
            "Recent dailies: played on {n} days and won on {won}.",
            len(dailies),
            won=sum(dailies.values()),
        )
    ]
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
    return " ".join(sentences)


def stats_words(
    name: str,
    today: date,
    dailies: Mapping[date, bool],
    scores: Sequence[tuple[int, int]],
    username: str = "",
    accuracy: Sequence[float] = (),
) -> StatsWords:
    locale, bars = reader().language.locale, score_bars(scores)
    shown = [dailies.get(day) for day in calendar_days(today)]
    months = get_month_names("abbreviated", "stand-alone", locale)
    weekdays = get_day_names("narrow", "stand-alone", locale)
    return StatsWords(
        names=(name, username),
        nameless=nameless(),
        dailies=say_as("heading of a calendar", "Dailies"),
        won=say_count("{n} won", "{n} won", shown.count(True)),
        tried=say_count("{n} not won", "{n} not won", shown.count(False)),
        months=tuple(months[month] for month in range(1, 13)),
        weekdays=tuple(weekdays[day] for day in range(7)),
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
