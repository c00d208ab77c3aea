"""Ideas and levels, on positions that are laid out by hand."""

import pytest

from engine.puzzles.ideas import ideas_of
from engine.puzzles.levels import level_of, picks_by_rule
from engine.puzzles.puzzle import Idea, Level
from tests.engine.puzzles.test_judging import ANSWER, ONE_WAY, WRONG, taps
from tests.engine.tables import table

FULL = ["2C | 2D", "3C | 2H", "4C | 2S"]  # columns that take nothing here
CASES = {
    Idea.RIGHT_KING: (
        table("", "5C | KD", "6C | KS", "7C | 9D", *FULL),
        ["KD 1", "KS 1"],
    ),
    Idea.RIGHT_CARD: (table("9S", "5C | 8D", "6C | 8H"), ["8D 1", "8H 1"]),
    Idea.EMPTY_COLUMN: (
        table("8D", "9S", "5C | KD", "JC", *FULL, waste="TH"),
        ["8D 2", "TH 4"],
    ),
    Idea.HOLD_BACK: (table("KD QS 5H", "9S", stock="4S", waste="8D", home="4H"), ["8D 2", "5H f"]),
    Idea.MAKE_PLACE: (table("9S", "5C | 7S", "QS", stock="JH", waste="8D"), ["8D 1", "JH 3"]),
    Idea.GO_HOME: (table("5C | 6H", "QS", stock="JD", waste="5H", home="4H"), ["5H f", "JD 2"]),
    Idea.TURN_UP: (table("9S", "5C | 8D", "QS", waste="JH"), ["8D 1", "JH 3"]),
    Idea.BRING_IN_REACH: (table("9S", "QS", "4C", "3D", waste="JH 8D", draw=3), ["8D 1", "3D 3"]),
    Idea.KEEP_IN_REACH: (
        table("9S", "QS", "4C", "3D", stock="6C 6S 8D 6H", waste="JH", draw=3),
        ["3D 3", "8D 1"],
    ),
}


@pytest.mark.parametrize("idea", Idea)
def test_each_idea_is_read_off_its_own_position_alone(idea):
    position, names = CASES[idea]
    position = position._replace(recycles=1)
    answer, *wrong = taps(position, *names)
    assert ideas_of(position, answer, wrong) == [idea]


def test_two_cards_do_not_contest_a_place_when_there_is_one_for_each():
    position = table("9S", "5C | 8D", "6C | 8H", "9C", recycles=1)
    answer, *wrong = taps(position, "8D 1", "8H 1")
    assert ideas_of(position, answer, wrong) == []


def test_the_fewer_rules_find_the_answer_the_harder_the_puzzle():
    home, low, middle = choices = taps(ONE_WAY, ANSWER, *WRONG)
    picks = picks_by_rule(ONE_WAY, choices)
    assert picks["send a card home"] == picks["draw the least"] == [home]
    assert picks["play from the stock"] == [low, middle]
    assert picks["draw the most"] == picks["play the lowest card"] == [low]
    assert level_of(ONE_WAY, home, [low, middle]) is Level.EASY
    assert level_of(ONE_WAY, low, [home, middle]) is Level.HARD
