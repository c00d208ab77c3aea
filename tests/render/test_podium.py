import pytest
from PIL import ImageChops

from render.podium import Placing, PodiumWords, draw_podium
from render.themes import THEMES
from tests.render.samples import decoded


def podium(*places, name="Ace", username="", theme="classic"):
    placings = [Placing(place, name, "685", username) for place in places]
    return decoded(
        draw_podium(PodiumWords("Daily", "24 December", "Empty", "Player"), placings, theme)
    )


def step_top(picture, x):
    paper = THEMES["classic"].paper
    return next(y for y in range(picture.height) if picture.getpixel((x - 60, y)) == paper)


@pytest.mark.parametrize("theme", THEMES)
def test_none_to_three_placings(theme):
    pictures = [podium(*range(1, count + 1), theme=theme) for count in range(4)]
    assert {picture.size for picture in pictures} == {(768, 520)}
    assert len({picture.tobytes() for picture in pictures}) == 4


def test_steps_are_as_high_as_their_places():
    left, middle, right = (step_top(podium(1, 2, 3), x) for x in (138, 384, 630))
    assert middle < left < right
    left, middle, right = (step_top(podium(1, 1, 3), x) for x in (138, 384, 630))
    assert middle == left < right


@pytest.mark.parametrize(
    "name", ["W" * 32, "﷽" * 32, "a\nb\x00", "😀" * 32, "鬱" * 32, "ที่" * 10, "x" + "\u0353" * 31]
)
def test_a_name_stays_over_its_own_step(name):
    left, top, right, bottom = ImageChops.difference(podium(1), podium(1, name=name)).getbbox()
    assert left >= 264 and right <= 504 and top >= 205 and bottom <= 280


def test_a_name_that_the_font_lacks_has_a_stand_in():
    assert podium(1, name="தமிழ்") == podium(1, name="Player") != podium(1, name="山田太郎")
    assert podium(1, name="தமிழ்", username="tamil") == podium(1, name="tamil")


def test_a_fourth_placing_is_refused():
    with pytest.raises(ValueError, match="3 placings, not 4"):
        podium(1, 2, 3, 4)
