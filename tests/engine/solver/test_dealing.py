import statistics

import pytest

from engine import Position, Rules
from engine.rules import Difficulty
from engine.solver import Verdict, dealing, speed
from engine.solver.dealing import casual_wins, fresh_deal
from engine.solver.lines import real_moves
from engine.solver.plans import route
from engine.solver.search import Budget
from engine.solver.state import Problem
from tests.engine.solver.samples import DEALS, MODES, mode_name

WINNABLE = [each for each in Difficulty if each is not Difficulty.RANDOM]


def wins_by_its_plan(deal, rules):
    position = Position.deal(deal.deck, rules)
    verdict, steps, _ = route(Problem(position), deal.plan, Budget(0))
    return verdict is Verdict.WIN and position.play_all(real_moves(position, steps)).won


@pytest.mark.parametrize("difficulty", WINNABLE)
@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_a_deal_is_won_under_its_own_rules(rules, difficulty):
    assert wins_by_its_plan(fresh_deal(rules, difficulty, 1), rules)


@pytest.mark.parametrize("draw", [1, 3])
def test_the_grades_differ_on_fresh_runs(draw):
    def win_rate(difficulty):
        decks = [fresh_deal(Rules(draw), difficulty, seed).deck for seed in range(6)]
        tables = [Problem(Position.deal(deck, Rules(draw))) for deck in decks]
        return statistics.mean(casual_wins(t, 40, 987_654, speed.load()) / 40 for t in tables)

    easy, medium, hard = map(win_rate, [Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD])
    assert easy > 0.5 > 0.45 > medium > 0.15 > 0.07 > hard


@pytest.mark.parametrize("draw", [1, 3])
def test_the_casual_player_never_wins_a_lost_deal(draw):
    tables = [Problem(Position.deal(deck, Rules(draw))) for deck, v in DEALS if v[draw] == "loss"]
    assert {casual_wins(problem, 20, 1, speed.load()) for problem in tables} == {0}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_seed_gives_one_deal_compiled_or_plain(difficulty, monkeypatch):
    deal = fresh_deal(Rules(), difficulty, 0)
    monkeypatch.setenv("KLONDIKE_FAST", "0")
    assert fresh_deal(Rules(), difficulty, 0) == deal != fresh_deal(Rules(), difficulty, 1)


def test_without_a_seed_every_shuffle_is_the_systems(monkeypatch):
    sources, shuffle = [], dealing.shuffled_deck
    monkeypatch.setattr(dealing, "shuffled_deck", lambda rng: sources.append(rng) or shuffle(rng))
    assert len({fresh_deal(Rules(), difficulty).deck for difficulty in Difficulty}) == 5
    assert {type(source).__name__ for source in sources} == {"SystemRandom"}


def test_a_random_deal_has_no_plan():
    assert fresh_deal(Rules(), Difficulty.RANDOM).plan == ""


def test_dealing_ends_even_if_no_deck_fits_the_grade(monkeypatch):
    monkeypatch.setattr(dealing, "_MAX_SHUFFLES", 5)
    monkeypatch.setitem(dealing.GRADES, Difficulty.EASY, range(99, 100))
    assert wins_by_its_plan(fresh_deal(Rules(), Difficulty.EASY, 1), Rules())
