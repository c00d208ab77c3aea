import random

import pytest

from bot.words.moves import offer_label
from engine.choices import look_through, offer_of, offered_moves, offers, stock_offers
from engine.moves import DRAW
from engine.view import view_of
from tests.engine.tables import random_game, table, with_unseen_cards_shuffled


def labels(position):
    return [offer_label(offer) for offer in offers(position)]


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
        "2♠ → 3♥ (-15)",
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
    assert offer_label(offer_of(table(waste="9D", **options), DRAW)) == text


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


@pytest.mark.parametrize(
    ("options", "price"),
    [
        ({}, " (-100)"),
        ({"passes": 3}, " (-100, pass 3 of 3)"),
        ({"scoring": "vegas", "passes": 3}, " (pass 3 of 3)"),
        ({"scoring": "relaxed"}, ""),
    ],
)
def test_a_stock_move_shows_what_its_recycle_costs(options, price):
    position = table("8S", waste="7H KC", stock="AS KD", recycles=1, **options)
    assert [offer_label(offer) for offer in stock_offers(position)] == [
        "Stock: A♠ → home",
        "Stock: K♦ → empty",
        f"Stock: 7♥ → 8♠{price}",
    ]


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"score": 0}, "Look through"),
        ({"score": 35}, "Look through (-35)"),
        ({"score": 135}, "Look through (-100)"),
        ({"score": 0, "passes": 3}, "Look through (pass 2 of 3)"),
    ],
)
def test_look_through_shows_what_it_really_takes(options, text):
    position = table(waste="9D", stock="2C 3C", **options)
    look = look_through(position)
    after = position.play_all(look.moves)
    assert offer_label(look) == text
    assert (after.waste, after.unseen(), after.score) == (b"", set(), position.score + look.paid)


@pytest.mark.parametrize(
    "options", [{"stock": "2C", "recycles": 1}, {"stock": "2C", "passes": 1}, {"waste": "2C"}]
)
def test_look_through_needs_an_unseen_card_and_a_pass(options):
    assert look_through(table(**options)) is None


@pytest.mark.parametrize("seed", range(16))
def test_stock_moves_are_what_pressing_the_stock_would_find(seed):
    for game in random_game(seed, 120):
        start = position = game.position
        expected, tops = [], set(start.waste[-1:])
        for draws in range(1, 80):
            if not position.can_draw:
                break
            position = position.play(DRAW)
            if position.waste and position.waste[-1] not in tops:
                tops.add(top := position.waste[-1])
                if position.unseen() == start.unseen():
                    expected += [(draws, m) for m in offered_moves(position) if m.card == top]
        found = stock_offers(start)
        assert [(offer.draws, offer.move) for offer in found] == expected
        for offer in found:
            assert offer.recycles == (start.play_all(offer.moves).recycles > start.recycles)
        assert view_of(start).reachable == tops - start.unseen()


@pytest.mark.parametrize("seed", range(8))
def test_offers_and_views_are_the_same_wherever_the_unseen_cards_lie(seed):
    for game in random_game(seed):
        twin = with_unseen_cards_shuffled(game.position, random.Random(seed))
        for shown in (offers, stock_offers, look_through, view_of):
            assert shown(twin) == shown(game.position)
