from itertools import pairwise

from bot.store.ranking.order import merit


def test_a_win_then_no_help_then_the_score_then_fewer_moves():
    best_first = [
        merit(won=True, assisted=False, score=505, moves=300),
        merit(won=True, assisted=False, score=500, moves=90),
        merit(won=True, assisted=False, score=500, moves=91),
        merit(won=True, assisted=True, score=700, moves=80),
        merit(won=False, assisted=True, score=805, moves=70),
        merit(won=False, assisted=False, score=800, moves=60),
    ]
    assert all(better < worse for better, worse in pairwise(best_first))


def test_help_does_not_part_two_losses():
    assert merit(False, True, 100, 50) == merit(False, False, 100, 50)
