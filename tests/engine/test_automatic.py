import pytest

from engine import Game, IllegalMove
from engine.automatic import automatic_moves, next_playable
from engine.moves import DRAW
from tests.engine.tables import moves, table


@pytest.mark.parametrize(
    ("card", "home", "safe"),
    [
        ("AH", "", True),
        ("2H", "AH", True),
        ("3H", "2H", False),
        ("3H", "2H AC", False),
        ("3H", "2H AC AS", True),
        ("5H", "4H 3C 3S 2D", True),
        ("5H", "4H 3C 3S AD", False),
        ("5H", "4H 9C 2S 9D", False),
        ("5S", "4S 3D 3H 2C", True),
        ("5S", "4S 3D 3H AC", False),
    ],
)
def test_a_card_goes_home_by_itself_only_when_that_is_safe(card, home, safe):
    found = automatic_moves(table(card, stock="KD", home=home))
    assert found == (moves(f"{card} f") if safe else [])


def test_auto_play_goes_on_through_the_cards_that_it_turns_up():
    assert automatic_moves(table("KD 2S | AS", stock="KC")) == moves("AS f, 2S f")


def test_auto_play_leaves_the_waste_alone():
    assert automatic_moves(table(waste="AS", draw=3)) == []


def test_auto_play_can_be_off():
    assert automatic_moves(table("AS", stock="KC"), auto_play=False) == []


def test_a_card_that_was_just_taken_back_stays():
    game = Game(b"", table("3H", stock="KC", home="2S"))
    assert game.tap(moves("2S 1")).log == "2S 1;"


def test_the_game_finishes_by_itself_once_only_face_up_columns_are_left():
    position = table("KC QD", "KD QC", "KH", waste="KS", home="JC JD QH QS")
    assert automatic_moves(position, auto_play=False) == []
    assert Game(b"", position).tap(moves("KS 4"), auto_play=False).position.won


def test_a_face_down_card_holds_back_the_finish():
    assert automatic_moves(table("KC | QC", home="JC KD KH KS"), auto_play=False) == []


@pytest.mark.parametrize(
    ("stock", "draw", "presses"),
    [
        ("7H 5C", 1, 1),
        ("5C 5D 7H 5S", 1, 3),
        ("5C AD 7H", 1, 2),
        ("5C KD 7H", 1, 2),
        ("7H 7D 5C 5D 5H AS 5S", 3, 2),
        ("5C 5D 5H", 1, 3),
        ("5C 5D 5H 5S", 3, 2),
    ],
)
def test_next_playable_stops_at_a_playable_card_or_the_end(stock, draw, presses):
    assert next_playable(table("8S", stock=stock, draw=draw)) == [DRAW] * presses


def test_next_playable_moves_on_from_a_card_that_could_be_played():
    assert next_playable(table("8S", waste="7H", stock="5C 7D 5D")) == [DRAW] * 2


def test_next_playable_never_recycles():
    with pytest.raises(IllegalMove, match="doesn't recycle"):
        next_playable(table("8S", waste="7H 5C"))
