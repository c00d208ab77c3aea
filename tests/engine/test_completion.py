import pytest

from bot.words.moves import offer_label
from engine import read_moves
from engine.typed import completions
from tests.engine.tables import random_game, table

SEEN = table("8S", "TH", "JS", waste="7H 4C", stock="AS", recycles=1, passes=3)
STOCK_7 = "Stock: 7♥ → 8♠ (-100, pass 3 of 3)"


def offered(typed, position=SEEN):
    return {c.before + offer_label(c.offer): c.value for c in completions(typed, position)}


@pytest.mark.parametrize("typed", ["10", "t", "10♥ → J", "th 3", "ten of hearts", "2 3", "♥10"])
def test_a_move_is_found_by_how_it_begins_or_what_it_means(typed):
    assert offered(typed)["10♥ → J♠"] == "TH 3"
    assert STOCK_7 not in offered(typed)


@pytest.mark.parametrize("typed", ["7", "7h 8s", "stock 7", "Stock: 7♥", STOCK_7])
def test_a_stock_move_is_found_by_its_card(typed):
    assert offered(typed) == {STOCK_7: "stock 7H 1"}


def test_look_is_offered_while_a_stock_card_is_unseen():
    assert offered("lo") == {}
    assert offered("lo", SEEN._replace(recycles=0)) == {"Look through (pass 2 of 3)": "look"}


def test_cards_that_earlier_moves_would_show_stay_unnamed():
    names = offered("look, ", SEEN._replace(recycles=0))
    assert "look, Stock: 7♥ → 8♠" in names and not any("A♠" in name for name in names)


@pytest.mark.parametrize("seed", range(8))
def test_both_the_label_and_the_value_make_the_move(seed):
    for game in random_game(seed)[::2]:
        position = game.position
        for typed in ("", "d, ") if position.can_draw else ("",):
            for before, offer, value in completions(typed, position):
                line = [*(read_moves(before, position) if before else []), *offer.moves]
                assert read_moves(value, position) == line
                assert read_moves(before + offer_label(offer), position) == line
