from statistics import mean

import pytest

from engine import Game, Position, Rules, numbered_deck
from engine.coach import playing, speed
from engine.coach.playing import par_deal, play_out
from engine.rules import Difficulty
from engine.solver.dealing import GRADES, _fits
from engine.solver.state import Problem
from tests.engine.coach.samples import WORK
from tests.engine.solver.samples import DEALS, greedy_game
from tests.engine.tables import ALL_RULES


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_its_moves_replay_to_its_result(rules):
    start = Position.deal(numbered_deck(4), rules)
    played = play_out(start, WORK)
    end = start.play_all(played.moves)
    assert played.moves and (end.won, end.score) == (played.won, played.score)


@pytest.mark.parametrize(("draw", "least"), [(1, 23), (3, 14)])
def test_even_a_quick_coach_wins_far_more_than_the_best_move_in_view(draw, least):
    games = [Game.start(numbered_deck(number), Rules(draw)) for number in range(1, 41)]
    coach = sum(play_out(game.position, 8000).won for game in games)
    assert coach >= least and coach >= sum(greedy_game(game).position.won for game in games) + 6


@pytest.mark.parametrize(("draw", "least"), [(1, 425), (3, 226)])
def test_by_its_ratings_alone_it_outscores_a_player_who_takes_stock_cards_in_order(draw, least):
    """`least` is that player's mean highest score on winnable deals."""
    bests = []
    for deck in [deck for deck, truth in DEALS if truth[draw] == "win"][:150]:
        game = Game.start(deck, Rules(draw))
        game = game.tap(play_out(game.position, 0).moves, auto_play=False)
        bests.append(max(position.score for position in game.positions()))
    assert mean(bests) > least


@pytest.mark.parametrize("grade", GRADES)
def test_a_par_deal_has_its_grade_and_the_coach_wins_it_with_that_score(grade):
    deal = next(filter(None, (par_deal(Rules(3), grade, seed) for seed in range(5))))
    start = Position.deal(deal.deck, Rules(3))
    assert _fits(Problem(start), GRADES[grade], speed.load().solver)
    assert deal.par.won and play_out(start) == deal.par


def test_the_search_for_a_par_deal_gives_up_in_time(monkeypatch):
    games = []
    lost = playing.Played(False, 0, ())
    monkeypatch.setattr(playing, "play_out", lambda *args, **_: games.append(args) or lost)
    assert par_deal(Rules(), Difficulty.RANDOM, 1) is None
    assert len({game[0] for game in games}) == len(games) == 3
