"""A month's calendar of stars."""

import asyncio
from datetime import date

from babel.dates import get_day_names

from bot.facts.progress import TROPHY_STARS, Month
from bot.pictures.picture import Picture
from bot.words.figures import month_name
from bot.words.markup import PLAIN
from bot.words.progress import calendar_lines, month_line, stars_count
from bot.words.saying import reader, speaking
from render.calendar import CalendarWords, draw_calendar


async def calendar_picture(month: Month, today: date, theme: str) -> Picture:
    with speaking(markup=PLAIN):
        weekdays = get_day_names("narrow", "stand-alone", reader().language.locale)
        words = CalendarWords(
            month=month_name(month.first),
            stars=stars_count(month.stars),
            weekdays=tuple(weekdays[day] for day in range(7)),
        )
        alt = "\n".join([month_line(month, is_open=False), *calendar_lines(month, today)])
    needed = [*TROPHY_STARS.values()]
    png = await asyncio.to_thread(
        draw_calendar, words, month.all_days, month.days, today, needed, theme
    )
    return Picture(png, "calendar.png", alt)
