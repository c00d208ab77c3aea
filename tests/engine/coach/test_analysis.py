import random
from statistics import mean

import pytest

from benchmarks.coach import coached_game, random_game
from engine import Game, Rules, numbered_deck
from engine.choices import look_through
from engine.coach import speed
from engine.coach.analysis import Blame, accuracy, analyse
from engine.coach.judging import CAREFUL
from engine.coach.sight import sight_of
from engine.coach.thinking import Thinker
from engine.moves import DRAW
from engine.solver.review import review
from tests.engine.coach.samples import WORK
from tests.engine.solver.samples import greedy_game
from tests.engine.tables import ALL_RULES


def start(number, draw=3):
    return Game.start(numbered_deck(number), Rules(draw))


@pytest.mark.parametrize("draw", [1, 3])
def test_accuracy_orders_random_greedy_and_the_coach(draw):
    players = (
        lambda game: random_game(game, 1),
        greedy_game,
        lambda g: coached_game(g, CAREFUL, []),
    )
    random_, greedy, coach = (
        mean(mark for n in range(1, 13) if (mark := accuracy(play(start(n, draw)))) is not None)
        for play in players
    )
    assert 0 < random_ < greedy < coach <= 1 and coach > 0.97


def test_a_win_ends_at_certainty_and_the_coach_finds_no_fault_with_itself():
    games = (coached_game(start(number, 1), WORK, []) for number in range(1, 9))
    game = next(game for game in games if game.position.won)
    found = analyse(game, work=WORK)
    assert (found.chances[0].moves, found.chances[-1]) == (0, (game.moves, 1))
    assert (found.decisions, found.losing_move) == ((), None)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_decisions_point_at_moves_that_were_played_and_at_better_ones(rules):
    shown = 0
    for number in range(1, 7):
        game = random_game(Game.start(numbered_deck(number), rules), number)
        found = analyse(game, work=WORK)
        at = [point.moves for point in found.chances]
        assert at == sorted(set(at)) and all(0 <= point.chance <= 1 for point in found.chances)
        assert len(found.decisions) <= 3 and found.accuracy == accuracy(game)
        for decision in found.decisions:
            played, position = decision.played.moves, game.up_to(decision.moves).position
            assert tuple(game.all_moves()[decision.moves :][: len(played)]) == played
            assert decision.before > decision.after
            assert position.play_all(decision.better.line[0].moves) != position.play_all(played)
            shown += 1
    assert shown or rules.passes == 1


def test_cards_that_were_never_seen_change_nothing():
    for number in range(1, 6):
        game = greedy_game(start(number))
        unseen = sorted(game.position.unseen())
        swap = bytes.maketrans(bytes(unseen), bytes(random.Random(1).sample(unseen, len(unseen))))
        other = Game.load(game.deck.translate(swap), game.rules, game.log)
        assert analyse(other, 5, WORK) == analyse(game, 5, WORK)


def test_compiled_and_plain_agree():
    game = greedy_game(start(2))
    assert analyse(game, 5, WORK, speed.PLAIN) == analyse(game, 5, WORK, speed.load())


def test_a_losing_move_is_a_mistake_or_bad_luck_by_the_cards_shown():
    blames = set()
    for number in range(1, 25):
        game = greedy_game(start(number))
        solved = review(game)
        if solved.last_win is None or solved.first_loss != solved.last_win + 1:
            continue
        found = analyse(game, solved.last_win, WORK)
        lost = found.losing_move
        assert lost.moves <= solved.last_win <= lost.moves + lost.played.draws
        assert (lost.mistake in found.decisions) == (lost.blame is Blame.MISTAKE)
        blames.add(lost.blame)
        if blames == set(Blame):
            return
    pytest.fail(f"only {blames}")


def test_giving_up_the_last_way_to_a_card_is_a_mistake():
    """Whatever lies face down, so it is never bad luck."""
    checked = 0
    for number in range(1, 30):
        game = greedy_game(start(number))
        unseen = [position.unseen() for position in game.positions()]
        tail = list(game.positions())[unseen.index(unseen[-1]) :]
        chances = [Thinker(sight_of(p), WORK, speed.load()).think().chance for p in tail]
        if 0 in chances[1:] and chances[(at := chances.index(0)) - 1] > 50_000 and at:
            index = unseen.index(unseen[-1]) + at - 1
            assert analyse(game, index, WORK).losing_move.blame is Blame.MISTAKE
            checked += 1
    assert checked


def test_a_stock_move_and_its_draws_are_one_move():
    game = coached_game(start(1, 1), WORK, [])
    taps = game.all_taps()
    n = next(n for n, tap in enumerate(taps) if n and tap[:2] == (DRAW, DRAW))
    before = sum(map(len, taps[:n]))
    lost = analyse(game, before + 1, WORK).losing_move
    assert lost.moves == before and lost.played.moves == taps[n][: lost.played.draws + 1]
    assert lost.played.move != DRAW


def test_a_game_with_no_move_has_one_point_and_no_accuracy():
    found = analyse(start(1), work=WORK)
    assert (len(found.chances), found.decisions, found.accuracy) == (1, (), None)
    with pytest.raises(ValueError, match="has 0 moves"):
        analyse(start(1), 0)


def test_looking_through_the_stock_is_not_marked_card_by_card():
    for number in range(1, 5):
        game = start(number)
        game = game.tap(look_through(game.position).moves, auto_play=False)
        found = analyse(game, work=WORK)
        assert (found.accuracy, found.decisions) == (None, ())


def test_moves_that_lead_nowhere_lower_the_accuracy():
    game = coached_game(start(2, 1), WORK, [])
    first, *rest = game.all_taps()
    idle = Game.start(game.deck, game.rules).tap(first, auto_play=False)
    idle = idle.tap([DRAW] * (len(idle.position.stock) + 1) * 4, auto_play=False)
    for tap in rest:
        idle = idle.tap(tap, auto_play=False)
    assert accuracy(idle) < accuracy(game)
