import pytest

from engine.choices import move_label, offered_moves
from engine.moves import DRAW
from tests.engine.tables import random_game, table


def labels(position):
    return [move_label(position, move) for move in offered_moves(position)]


def test_moves_that_turn_up_a_card_come_first_and_take_backs_last():
    position = table(
        "QC | 7H", "QD QH | 7D", "8S", "AD", "3H", "JH TS", "JD", waste="9H", home="2S"
    )
    assert labels(position) == [
        "7♦ → 8♠",
        "7♥ → 8♠",
        "A♦ → home",
        "9♥ → 10♠",
        "10♠ → J♦",
        "2♠ → 3♥",
    ]


def test_several_empty_columns_give_one_button():
    position = table("5C", "", "2C | KD")
    assert labels(position) == ["K♦ → empty"]
    assert str(offered_moves(position)[0]) == "KD 2"


def test_a_king_at_the_bottom_gets_no_button():
    assert labels(table("KD QS")) == []


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"stock": "5C"}, "Draw"),
        ({}, "Recycle (-100)"),
        ({"draw": 3}, "Recycle (-20)"),
        ({"scoring": "relaxed"}, "Recycle"),
        ({"passes": 1}, "Draw"),
    ],
)
def test_the_stock_button_says_what_it_does(options, text):
    assert move_label(table(waste="9D", **options), DRAW) == text


@pytest.mark.parametrize("seed", range(16))
def test_every_move_that_changes_anything_has_a_label_of_its_own(seed):
    def layout(position):
        return tuple(sorted(position.columns)), position.waste, position.foundations

    for game in random_game(seed):
        position = game.position
        reachable = {layout(position.play(m)) for m in position.legal_moves() if m != DRAW}
        offered = [layout(position.play(move)) for move in offered_moves(position)]
        assert sorted(offered) == sorted(reachable - {layout(position)})
        assert len(set(labels(position))) == len(offered)
