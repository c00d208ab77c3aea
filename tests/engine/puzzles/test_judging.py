import random
from collections import Counter
from itertools import islice

import pytest

from engine.coach import speed
from engine.puzzles.judging import Judge, fillings
from engine.puzzles.positions import plausible_taps
from tests.engine.tables import cards, table, with_unseen_cards_shuffled

# 9♦ can only leave by following 8♦ home, and either stock card would cover one of them.
ONE_WAY = table(
    "KC QH JC TH 9C 8D",
    "KH QS JH TS 9H 8S 7H 6S 5H",
    "KS QD JS TD 9S 8H 7C 6H 5S 4H 3S 2H",
    "4S 3H",
    "AH 6C QC | 9D",
    "",
    "KD",
    stock="8C 7S",
    waste="JD TC",
    home="5C 7D 2S",
    recycles=1,
)
ANSWER, HARMLESS, WRONG = "8D f", "4S 2", ["7S 1", "8C 5"]


def taps(position, *names):
    by_name = {str(tap.move): tap for tap in plausible_taps(position)}
    return [by_name[name] for name in names]


@pytest.fixture(params=["plain", "fastest"])
def judge(request):
    return Judge(random.Random(1), speed.PLAIN if request.param == "plain" else speed.load())


def test_the_screen_parts_the_best_taps_from_those_that_lose(judge):
    best, behind = judge.screened(ONE_WAY, plausible_taps(ONE_WAY))
    assert taps(ONE_WAY, ANSWER)[0] in best
    assert set(behind) == set(taps(ONE_WAY, *WRONG))


def test_a_wrong_choice_that_can_rejoin_the_best_line_is_left_out(judge):
    answer, harmless, *wrong = taps(ONE_WAY, ANSWER, HARMLESS, *WRONG)
    chances = judge.chances(ONE_WAY, answer, [harmless, *wrong])
    assert list(chances) == [answer, *wrong]
    assert chances[answer] > 0.95 and max(chances[tap] for tap in wrong) < 0.05
    assert judge.chances(ONE_WAY, answer, [harmless, wrong[0]]) == {}


def test_a_losing_tap_is_never_confirmed_as_the_answer(judge):
    answer, *wrong = taps(ONE_WAY, ANSWER, *WRONG)
    assert judge.chances(ONE_WAY, wrong[0], [answer, wrong[1]]) == {}


def test_the_order_of_the_hidden_cards_changes_nothing():
    answer, *wrong = taps(ONE_WAY, ANSWER, *WRONG)
    results = set()
    for seed in range(4):
        judge = Judge(random.Random(1), speed.load())
        position = with_unseen_cards_shuffled(ONE_WAY, random.Random(seed))
        results.add((*judge.chances(position, answer, wrong).values(), judge.work))
    assert len(results) == 1


def test_fillings_put_each_hidden_card_in_each_place_equally_often():
    dealt = list(islice(fillings(ONE_WAY, random.Random(1)), 60))
    assert len({filling.columns[4] for filling in dealt}) == 6
    assert Counter(filling.columns[4][2] for filling in dealt) == dict.fromkeys(
        cards("AH 6C QC"), 20
    )
    assert {filling.columns[4][3:] for filling in dealt} == {cards("9D")}
