from datetime import date, timedelta

import pytest
from PIL import ImageChops

from bot.pictures.stats import stats_words
from render.stats import CALENDAR_DAYS, draw_stats, score_bars
from render.themes import THEMES
from tests.render.samples import decoded

MONDAY, SUNDAY = date(2026, 12, 28), date(2027, 1, 3)


def stats(
    days=None, scores=(), today=MONDAY, name="Ace", theme="classic", accuracy=(), username=""
):
    words = stats_words(name, today, days or {}, scores, username, accuracy)
    return decoded(draw_stats(words, today, days or {}, scores, theme, accuracy))


@pytest.mark.parametrize("today", [MONDAY, SUNDAY])
def test_the_calendar_shows_exactly_its_days(today):
    def calendar(days_ago):
        days = {} if days_ago is None else {today - timedelta(days_ago): True}
        return stats(days, today=today).crop((68, 160, 750, 430))

    empty = calendar(None)
    for days_ago in (0, CALENDAR_DAYS - 1):
        left, top, right, bottom = ImageChops.difference(empty, calendar(days_ago)).getbbox()
        assert 30 <= right - left <= 37 and 30 <= bottom - top <= 37
    assert calendar(-1) == calendar(CALENDAR_DAYS) == empty


@pytest.mark.parametrize("theme", THEMES)
def test_won_tried_and_missed_days_differ_in_black_and_white(theme):
    cells = {
        stats(days, theme=theme)
        .crop((701, 164, 734, 197))
        .convert("L")
        .point(lambda grey: grey > 127)
        .tobytes()
        for days in ({}, {MONDAY: True}, {MONDAY: False})
    }
    assert len(cells) == 3


def test_scores_are_counted_by_the_hundred():
    scores = [(0, 2), (99, 1), (100, 4), (760, 5), (5000, 1), (-52, 1)]
    assert score_bars(scores) == [4, 4, 0, 0, 0, 0, 0, 6]
    assert stats(scores=scores) != stats() == stats(scores=[(300, 0)])


def test_a_name_stays_in_the_heading():
    assert ImageChops.difference(stats(), stats(name="W\n🎉" * 32)).getbbox()[3] <= 72


def test_accuracy_is_a_line_under_the_rest_once_there_is_any():
    def height_at(picture, x):
        gold = THEMES["classic"].gold
        return next(y for y in range(700, picture.height) if picture.getpixel((x, y)) == gold)

    rising, bare = stats(accuracy=[0.2, 0.5, 0.9]), stats()
    assert bare.height == 700 and rising.crop((0, 0, 768, 690)) == bare.crop((0, 0, 768, 690))
    assert height_at(rising, 120) > height_at(rising, 416) > height_at(rising, 720)
    assert height_at(stats(accuracy=[1]), 724) < height_at(stats(accuracy=[0]), 724)


def test_the_username_stands_in_for_a_name_that_no_font_covers():
    assert stats(name="தமிழ்", username="tamil") == stats(name="tamil") != stats(name="தமிழ்")
