import random
from collections import Counter

import pytest

from engine import Position, Rules, shuffled_deck
from engine.solver import Verdict, search, speed
from engine.solver.kernel import NO_LIMIT
from engine.solver.search import Budget, Search, decide
from engine.solver.state import BIT, Problem
from tests.engine.solver.samples import (
    DEALS,
    MODES,
    careless_game,
    close_calls,
    endgame,
    mode_name,
    wins_by_the_rules,
    wins_unpruned,
)


def verdict(position, nodes=20_000):
    return decide(Problem(position), Budget(nodes)).verdict


def agreements(positions, reference, most):
    """How often both searches found a win, and a loss. They must never differ."""
    agreed = Counter()
    for position in positions:
        ours = verdict(position)
        if ours is not Verdict.UNKNOWN and (wins := reference(position, most)) is not None:
            assert ours == ("win" if wins else "loss"), position
            agreed[ours] += 1
    return agreed["win"], agreed["loss"]


@pytest.mark.parametrize("draw", [1, 3])
def test_no_known_deal_gets_a_wrong_verdict(draw):
    plain = speed.load() is speed.PLAIN
    found = Counter(
        (verdict(Position.deal(deck, Rules(draw)), 2000 if plain else 200_000), truth[draw])
        for deck, truth in DEALS
    )
    assert found["win", "loss"] == found["loss", "win"] == 0
    assert found["win", "win"] > 200
    assert found["loss", "loss"] > (5 if plain else 25)


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_pruning_changes_no_verdict_in_the_middle_of_a_game(rules):
    rng = random.Random(1)
    positions = [*close_calls(rules, range(20)), *(endgame(rules, rng, 28, 12) for _ in range(25))]
    assert min(agreements(positions, wins_unpruned, 500)) >= 5


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_the_search_agrees_with_trying_every_legal_move(rules):
    rng = random.Random(2)
    small = [one for one in close_calls(rules, range(30)) if verdict(one, 12) != "unknown"]
    endgames = [endgame(rules, rng, 16, 10) for _ in range(150)]
    lost = [one for one in endgames if verdict(one) == "loss"]  # rare, and what matters most
    positions = [*small[:6], *endgames[:6], *lost[:8]]
    assert min(agreements(positions, wins_by_the_rules, 600)) >= 2


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_compiled_and_plain_take_the_same_path(rules):
    pytest.importorskip("numba")
    if speed.load() is speed.PLAIN:
        pytest.skip("KLONDIKE_FAST=0")
    for seed in range(8):
        position = careless_game(rules, seed, seed * 4).position
        plain, compiled = Budget(4000, loops=speed.PLAIN), Budget(4000)
        assert decide(Problem(position), plain) == decide(Problem(position), compiled)
        assert plain.spent == compiled.spent


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_an_eased_game_is_never_lost_when_the_real_one_is_won(rules):
    rng, wins = random.Random(3), 0
    for _ in range(40):
        position = endgame(rules, rng, 36, 15)
        if verdict(position, 500) is Verdict.WIN:
            gifts = [*position.stock, *position.waste, *(p[0] for p in position.columns if p)]
            eased = Problem(position, sum(BIT[card] for card in gifts if rng.random() < 0.4))
            assert Search(eased, Budget(1000), NO_LIMIT).run(1000).verdict is not Verdict.LOSS
            wins += 1
    assert wins >= 3


def test_easing_proves_a_loss_that_the_thorough_search_cannot_in_as_many_nodes():
    rng = random.Random(1)
    deck = [shuffled_deck(rng) for _ in range(6)][-1]
    lost = Problem(Position.deal(deck, Rules(3)))
    assert Search(lost, Budget(25_000), NO_LIMIT).run(25_000).verdict is Verdict.UNKNOWN
    assert decide(lost, Budget(25_000)).verdict is Verdict.LOSS


def test_fewer_passes_and_draw_3_never_make_a_lost_deal_winnable():
    steps_down = 0
    for deck, _ in DEALS[:25]:
        for draw in (1, 3):
            easiest_first = [Rules(1), *(Rules(draw, passes) for passes in (None, 3, 2, 1))]
            found = [verdict(Position.deal(deck, rules), 2000) for rules in easiest_first]
            known = [each for each in found if each is not Verdict.UNKNOWN]
            assert known == sorted(known, reverse=True)  # "win" sorts after "loss"
            steps_down += len(set(known)) == 2
    assert steps_down >= 5


def hard_table():
    return Problem(Position.deal(DEALS[0][0], Rules(1, 1)))


def test_the_budget_of_nodes_is_kept():
    budget = Budget(1234)
    assert (decide(hard_table(), budget).verdict, budget.spent) == ("unknown", 1234)


def test_no_time_means_unknown():
    budget = Budget(10**9, seconds=0)
    assert (decide(hard_table(), budget).verdict, budget.spent) == ("unknown", 0)


def test_a_full_table_means_unknown():
    budget = Budget(10**9, loops=speed.PLAIN._replace(max_nodes=700))
    assert (decide(hard_table(), budget).verdict, budget.spent) == ("unknown", 700)


def test_the_largest_table_holds_the_most_nodes():
    assert speed.load().max_nodes < search._TABLE_SIZES[-1] * 3 // 4


def test_a_search_for_a_player_never_needs_the_largest_table():
    budget = Budget.of_seconds(60).share(2).capped(10**9)
    assert budget.loops.max_nodes < search._TABLE_SIZES[-2] * 3 // 4


def test_a_paused_search_goes_on_where_it_stopped():
    whole, pieces = Budget(3000), Budget(3000)
    lost = next(d for d, _ in DEALS if 700 < nodes_to_lose(d) < 3000)
    position = Position.deal(lost, Rules(3))
    assert Search(Problem(position), whole, NO_LIMIT).run(3000).verdict is Verdict.LOSS
    paused = Search(Problem(position), pieces, NO_LIMIT)
    while (found := paused.run(7)).verdict is Verdict.UNKNOWN:
        pass
    assert (found.verdict, pieces.spent) == ("loss", whole.spent)


def nodes_to_lose(deck):
    budget = Budget(3000)
    found = Search(Problem(Position.deal(deck, Rules(3))), budget, NO_LIMIT).run(3000)
    return budget.spent if found.verdict is Verdict.LOSS else 0
