import pytest

from bot.words.markup import CHAT, PLAIN, visible_name

INVISIBLE = ["", " ", "\u3164", "\u200d", "\u2800\u2800", "\u115f\u1160", "\uffa0 \ufe0f", "\u034f"]


@pytest.mark.parametrize("name", INVISIBLE)
def test_a_name_that_shows_as_nothing_gives_way(name):
    assert visible_name(name, "ann") == "ann"
    assert CHAT.verbatim(name) == PLAIN.verbatim(name) == "?"


@pytest.mark.parametrize("name", ["Zoë", "李雷", "7", "!", "👩\u200d🚀", "\u3164a"])
def test_any_other_name_is_left_alone(name):
    assert visible_name(name, "ann") == CHAT.verbatim(name) == name


@pytest.mark.parametrize("markup", [CHAT, PLAIN])
@pytest.mark.parametrize("name", ["שלום", "محمد", "Ann ش", "٣٤"])
def test_a_right_to_left_name_cannot_reorder_its_line(markup, name):
    assert markup.verbatim(name) == markup.verbatim(f"\u202e{name}") == f"\u200e{name}\u200e"


async def test_an_invisible_nickname_becomes_the_username(world):
    seat = world.person("alice", nick="\u3164")
    await seat.slash("play")
    assert world.sql("SELECT name FROM members") == [("alice",)]
