from datetime import date

import pytest
from PIL import ImageChops

from bot.facts.progress import Month
from render.calendar import CalendarWords, draw_calendar
from render.themes import THEMES
from tests.render.samples import decoded

AUGUST = date(2026, 8, 1)  # a Saturday, so that the month takes six rows


def calendar(stars, theme="classic"):
    days = Month(AUGUST, {}).all_days
    stars = {AUGUST.replace(day=day): n for day, n in stars.items()}
    words = CalendarWords("August", "", tuple("MTWTFSS"))
    return decoded(draw_calendar(words, days, stars, days[-1], (20, 40, 70), theme))


@pytest.mark.parametrize(("day", "column", "row"), [(1, 5, 0), (2, 6, 0), (31, 0, 5)])
def test_a_day_is_under_its_weekday(day, column, row):
    left, top, right, bottom = ImageChops.difference(calendar({}), calendar({day: 0})).getbbox()
    assert {(x - 23) // 104 for x in (left, right)} == {column}
    assert {(y - 124) // 80 for y in (top, bottom)} == {row}


@pytest.mark.parametrize("theme", THEMES)
def test_each_count_of_stars_differs_in_black_and_white(theme):
    grey = calendar({4: 0, 5: 1, 6: 2, 7: 3}, theme).convert("L")
    tiles = [grey.crop((23 + 104 * n, 240, 121 + 104 * n, 278)) for n in range(5)]
    lit = [sum(tile.histogram()[128:]) for tile in tiles]
    assert lit == sorted(set(lit))
