import random

import pytest

from engine import Position, Rules, parse_move, read_deck
from engine.solver import Verdict, solve
from engine.stuck import is_stuck
from tests.engine.solver.samples import (
    MODES,
    NEEDS_A_TAKE_BACK,
    careless_game,
    greedy_game,
    mode_name,
)
from tests.engine.tables import WINS, table, with_unseen_cards_shuffled


def test_no_position_on_a_winning_line_is_stuck():
    lines = [
        (Position.deal(read_deck(win["deck"]), Rules(win["draw"])), map(parse_move, win["moves"]))
        for win in WINS
    ]
    deals = [Position.deal(NEEDS_A_TAKE_BACK, Rules(draw))._replace(recycles=1) for draw in (1, 3)]
    for position, moves in lines + [(deal, solve(deal).moves) for deal in deals]:
        for move in moves:
            position = position.play(move)
            assert not is_stuck(position)


@pytest.mark.parametrize(
    ("position", "stuck"),
    [
        pytest.param(table("2C | 7H", "3C | 9D", waste="4S"), True, id="no move"),
        pytest.param(table("2C | 8S 7H", "3C | 8C"), True, id="a run can only hop"),
        pytest.param(table("7H", "3C | 8C"), True, id="an empty column with no King for it"),
        pytest.param(table("2C | 8S", home="7H"), True, id="a take-back that leads nowhere"),
        pytest.param(table("2C | 8S 7H", "3C | 8C", home="7S"), False, id="a hop frees a card"),
        pytest.param(table("2C | 8S", "3C | 6C", home="7H"), False, id="a take-back turns one up"),
        pytest.param(table("2C | 8S", waste="7H 4D"), False, id="a card comes round again"),
        pytest.param(table("2C | 8S", waste="7H 4D", passes=1), True, id="no pass is left"),
        pytest.param(table("2C | 8S", waste="7H 4D", draw=3), True, id="Draw 3 never shows it"),
        pytest.param(table("2C | 8S", stock="4D"), False, id="the stock is unseen"),
        pytest.param(table("2C | 8S", stock="4D", recycles=1), True, id="the stock was seen"),
        pytest.param(table(home="KC KD KH KS"), False, id="won"),
    ],
)
def test_what_counts_as_a_useful_move(position, stuck):
    assert is_stuck(position) == stuck


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_stuck_games_are_lost_whatever_the_unseen_cards(rules):
    rng, stuck = random.Random(1), 0
    for seed in range(12):
        position = greedy_game(careless_game(rules, seed, 10)).position
        shuffled = with_unseen_cards_shuffled(position, rng)
        assert is_stuck(shuffled) == is_stuck(position)
        if is_stuck(position):
            assert solve(position).verdict is solve(shuffled).verdict is Verdict.LOSS
            stuck += 1
    assert stuck >= 3


def test_a_card_can_turn_up_exactly_when_a_legal_move_turns_one_up():
    found = set()
    for win in WINS[:10]:
        position = Position.deal(read_deck(win["deck"]), Rules(win["draw"]))
        for move in map(parse_move, win["moves"]):
            expected = any(map(position.turns_up, position.legal_moves()))
            assert position.can_turn_up() == expected
            found.add(expected)
            position = position.play(move)
    assert found == {True, False}
