import pytest
from PIL import ImageChops

from bot.facts.progress import Badge
from bot.pictures.stats import stats_words
from render.stats import draw_stats, score_bars
from render.themes import THEMES
from tests.render.samples import decoded


def stats(badges=(), scores=(), name="Ace", theme="classic", accuracy=(), username=""):
    words = stats_words(name, badges, scores, username, accuracy)
    return decoded(draw_stats(words, scores, theme, accuracy))


def test_each_badge_has_a_place_of_its_own_in_the_panel():
    def panel(*badges):
        return stats(badges).crop((14, 132, 754, 700))

    empty = panel()
    areas = [ImageChops.difference(empty, panel(badge)).getbbox() for badge in Badge]
    assert len({area[:2] for area in areas}) == len(Badge)
    assert all(right < 740 and bottom < 302 for _, _, right, bottom in areas)


@pytest.mark.parametrize("theme", THEMES)
def test_an_earned_badge_differs_in_black_and_white(theme):
    def white_pixels(*badges):
        return sum(
            stats(badges, theme=theme).crop((32, 138, 64, 170)).convert("L").histogram()[128:]
        )

    assert white_pixels(Badge.WIN) > 2 * white_pixels()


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
