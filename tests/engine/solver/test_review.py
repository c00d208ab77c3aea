import pytest

from engine import Game, Rules
from engine.choices import offered_moves
from engine.moves import DRAW
from engine.rules import Difficulty
from engine.solver import Verdict, solve
from engine.solver import review as reviewing
from engine.solver.dealing import fresh_deal
from engine.solver.review import review, winnable
from tests.engine.solver.samples import DEALS, follow_hints, greedy_game


def lost_game(rules, first_seed):
    for seed in range(first_seed, first_seed + 20):
        deck, plan = fresh_deal(rules, Difficulty.HARD, seed)
        game = greedy_game(Game.start(deck, rules))
        if solve(game.position, nodes=500).verdict is Verdict.LOSS:
            return game, plan
    raise AssertionError("The greedy player never lost.")


@pytest.mark.parametrize("seed", [3, 30])
@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 3)], ids=str)
def test_the_move_that_lost_is_found_and_the_better_one_wins(rules, seed):
    game, plan = lost_game(rules, seed)
    found = review(game, plan)
    assert (found.verdict, found.deal, found.first_loss) == ("loss", "win", found.last_win + 1)
    before = game.up_to(found.last_win)
    assert found.better in [DRAW, *offered_moves(before.position)]
    assert found.better != game.all_moves()[found.last_win]
    assert solve(before.position.play(found.better)).verdict is Verdict.WIN
    assert solve(game.up_to(found.first_loss).position).verdict is Verdict.LOSS
    assert list(follow_hints(before, found.plan))[-1][0].position.won
    assert winnable(game, plan) == (Verdict.LOSS, plan)


def test_with_an_unknown_between_the_answer_is_a_range(monkeypatch):
    game, plan = lost_game(Rules(3), 3)
    exact, probe = review(game, plan), reviewing._Bounds._probe
    hard = range(exact.last_win - 2, exact.first_loss + 3)

    def baffled(bounds, moves, nodes):
        probe(bounds, moves, 0 if moves in hard else nodes)

    monkeypatch.setattr(reviewing._Bounds, "_probe", baffled)
    found = review(game, plan)
    assert hard.start - 1 <= found.last_win <= exact.last_win
    assert found.first_loss == hard.stop
    assert found.better != game.all_moves()[found.last_win]


def test_with_no_time_nothing_is_claimed(monkeypatch):
    monkeypatch.setattr(reviewing, "_SEARCH_SECONDS", 0)
    assert review(lost_game(Rules(3), 3)[0]) == ("unknown", "unknown", None, None, None, "", ())


def test_a_deal_that_was_never_winnable_blames_no_move():
    lost = (Game.start(deck, Rules(3)) for deck, truth in DEALS if truth[3] == "loss")
    game = next(game for game in lost if solve(game.position, nodes=300).verdict == "loss")
    assert review(game.tap([DRAW])) == ("loss", "loss", None, 0, None, "", ())


def test_a_game_given_up_while_winnable_shows_the_way_on():
    game = Game.start(DEALS[0][0], Rules()).tap([DRAW])
    found = review(game)
    assert found[:4] == ("win", "win", game.moves, None)
    assert solve(game.position.play(found.better)).verdict is Verdict.WIN
    verdict, plan = winnable(game, "")
    assert verdict is Verdict.WIN and plan


def test_a_won_game_has_no_better_move():
    game = Game.start(DEALS[0][0], Rules())
    game = game.tap(solve(game.position).moves)
    assert review(game)[:5] == ("win", "win", game.moves, None, None)
