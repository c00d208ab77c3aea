from itertools import pairwise

import pytest

from bot.facts.ranking import merit, stars_for
from engine.game import Best


def test_a_win_on_ones_own_then_the_count_then_cards_home_then_fewer_moves():
    best_first = [
        merit(True, False, Best(505, 52, 300), 505, 300),
        merit(True, False, Best(500, 52, 90), 400, 200),
        merit(True, False, Best(500, 52, 91), 500, 91),
        merit(False, False, Best(600, 30, 80), 0, 400),
        merit(True, True, Best(595, 40, 60), 700, 80),
        merit(False, False, Best(595, 39, 50), 595, 50),
        merit(False, True, Best(595, 39, 51), 800, 70),
        merit(True, True, Best(), 700, 80),
    ]
    assert all(better < worse for better, worse in pairwise(best_first))


def test_results_with_no_count_go_by_a_win_then_no_help_then_the_score_then_fewer_moves():
    best_first = [
        merit(won=True, assisted=False, count=None, score=505, moves=300),
        merit(won=True, assisted=False, count=None, score=500, moves=90),
        merit(won=True, assisted=False, count=None, score=500, moves=91),
        merit(won=True, assisted=True, count=None, score=700, moves=80),
        merit(won=False, assisted=True, count=None, score=805, moves=70),
        merit(won=False, assisted=False, count=None, score=800, moves=60),
    ]
    assert all(better < worse for better, worse in pairwise(best_first))


@pytest.mark.parametrize("count", [None, Best(100, 3, 40)])
def test_help_does_not_part_two_losses(count):
    assert merit(False, True, count, 100, 50) == merit(False, False, count, 100, 50)


@pytest.mark.parametrize(
    ("won", "assisted", "points", "par", "stars"),
    [
        (False, False, 500, 600, 0),
        (True, True, 599, 600, 1),
        (True, False, 599, 600, 2),
        (True, False, 600, 600, 3),
        (True, True, 600, 600, 3),
        (True, False, 700, None, 2),
    ],
)
def test_stars(won, assisted, points, par, stars):
    assert stars_for(won, assisted, points, par) == stars
