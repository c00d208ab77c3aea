import random
from itertools import count

import pytest

from engine import Game, Rules, numbered_deck
from engine.choices import move_name, offers, stock_offers
from engine.coach import speed
from engine.coach.lines import after
from engine.moves import DRAW
from engine.puzzles.finding import find_puzzle, puzzles_in
from engine.puzzles.ideas import ideas_of
from engine.puzzles.levels import level_of
from engine.puzzles.puzzle import Idea, Level, Puzzle
from engine.solver import Verdict, solve
from engine.stock import has_unseen_stock
from tests.engine.solver.samples import greedy_game
from tests.engine.tables import with_unseen_cards_shuffled

# These find a puzzle at once with the compiled loops. Any others would do, but take longer.
SEEDS = {Level.EASY: 9001, Level.MEDIUM: 9007, Level.HARD: 9027}
PLAIN_SEED = 8053  # finds a medium one with the plain loops


def first_found(level, avoid, start):
    return next(filter(None, (find_puzzle(level, avoid, seed) for seed in count(start))))


@pytest.fixture(scope="module")
def found():
    speed.load()
    puzzles = {}
    for level, seed in SEEDS.items():
        puzzles[level] = first_found(level, [one.idea for one in puzzles.values()], seed)
    return puzzles


def parts(puzzle):
    wrong = list(puzzle.choices)
    return puzzle.position, wrong.pop(puzzle.answer), wrong


def test_a_set_has_its_levels_and_three_true_ideas(found):
    assert len({puzzle.idea for puzzle in found.values()}) == 3
    for level, puzzle in found.items():
        assert puzzle.level is level is level_of(*parts(puzzle))
        assert puzzle.idea in ideas_of(*parts(puzzle))


def test_the_choices_are_taps_that_the_board_offers(found):
    for puzzle in found.values():
        position = puzzle.game().position
        assert position == puzzle.position and not has_unseen_stock(position)
        assert set(puzzle.choices) <= {*offers(position), *stock_offers(position)}
        assert len({str(move_name(tap)) for tap in puzzle.choices}) == len(puzzle.choices) in (3, 4)
        assert puzzle.reason().card not in position.unseen()
        assert puzzle.slip(puzzle.answer) is None


def test_the_answer_leads_on_new_fillings_and_wins_the_real_deal(found):
    rng = random.Random(1)
    for puzzle in found.values():
        position, answer, _ = parts(puzzle)
        assert solve(after(position, answer)).verdict is Verdict.WIN
        dealt = [with_unseen_cards_shuffled(position, rng) for _ in range(100)]
        solved = [
            sum(solve(after(one, tap)).verdict is Verdict.WIN for one in dealt) / len(dealt)
            for tap in puzzle.choices
        ]
        for chances in solved, list(puzzle.chances):
            assert chances.pop(puzzle.answer) >= max(chances) + 0.2


def test_the_stored_form_reads_back(found):
    for puzzle in found.values():
        assert Puzzle.from_text(puzzle.text()) == puzzle


def test_a_job_ends_when_no_puzzle_will_do():
    assert find_puzzle(Level.EASY, avoid=list(Idea), seed=1) is None


def test_the_plain_loops_find_the_same_puzzle_from_the_same_seed(monkeypatch):
    monkeypatch.setenv("KLONDIKE_FAST", "0")
    puzzle = find_puzzle(Level.MEDIUM, seed=PLAIN_SEED)
    assert puzzle and puzzle == find_puzzle(Level.MEDIUM, seed=PLAIN_SEED)


def played(puzzle, choice, rules):
    game = Game.start(puzzle.deck, rules).tap(puzzle.moves, auto_play=False)
    return game.tap(puzzle.choices[choice].moves, auto_play=False)


@pytest.mark.parametrize("scoring", ["standard", "relaxed"])
def test_a_mistake_becomes_a_puzzle_with_the_played_tap_as_a_wrong_choice(found, scoring):
    puzzle = found[Level.EASY]
    worst = puzzle.chances.index(min(puzzle.chances))
    own = puzzles_in(played(puzzle, worst, Rules.of(puzzle.draw, None, scoring)))[-1]
    assert (own.deck, own.moves) == (puzzle.deck, puzzle.moves)
    assert puzzle.choices[worst] in parts(own)[2]


def test_a_mistake_needs_no_second_wrong_choice():
    games = (Game.start(numbered_deck(number), Rules(3)) for number in range(1, 41))
    found = (one for game in games for one in puzzles_in(greedy_game(game)))
    puzzle = next(one for one in found if len(one.choices) == 2)
    assert puzzle.chances[puzzle.answer] - puzzle.chances[1 - puzzle.answer] >= 0.2


def test_a_good_tap_and_a_game_with_a_pass_limit_make_no_puzzle(found):
    puzzle = found[Level.EASY]
    own = puzzles_in(played(puzzle, puzzle.answer, Rules(puzzle.draw)))
    assert puzzle.moves not in [one.moves for one in own]
    assert puzzles_in(Game.start(puzzle.deck, Rules(3, passes=3)).tap([DRAW] * 9)) == []
    assert puzzles_in(Game.start(puzzle.deck, Rules())) == []
