import random
from itertools import pairwise
from statistics import mean

import pytest

from benchmarks.coach import coached_game, random_game
from engine import Game, Rules, numbered_deck
from engine.choices import look_through, offers
from engine.coach import speed
from engine.coach.analysis import Blame, analyse
from engine.coach.lines import after
from engine.coach.marking import marked, marks_of, played_taps
from engine.coach.mistakes import confirmed
from engine.coach.sight import sight_of
from engine.coach.slips import Habit
from engine.coach.thinking import Gap
from engine.coach.trials import Trials
from engine.moves import DRAW, HOME, Move
from engine.points import ledger_of
from engine.solver import Verdict, solve
from engine.solver.review import review
from render.review import Chances, chance_at
from tests.engine.solver.samples import first_useful_game, greedy_game
from tests.engine.tables import ALL_RULES

REVIEW = 200_000


def start(number, draw=3):
    return Game.start(numbered_deck(number), Rules(draw))


@pytest.fixture(scope="module")
def coached_win():
    games = (coached_game(start(number, 1), 60_000, []) for number in range(1, 9))
    return next(game for game in games if game.position.won)


def with_idle_passes(game, times):
    """The same game, going round the stock for nothing in what was its last pass."""
    idle, passes = Game.start(game.deck, game.rules), times
    for tap in game.all_taps():
        position = idle.position
        last_pass = position.recycles - (times - passes) == game.position.recycles
        if passes and last_pass and position.score >= 100 and position.waste:
            idle = idle.tap([DRAW] * (len(position.stock + position.waste) + 1), auto_play=False)
            passes -= 1
        idle = idle.tap(tap, auto_play=False)
    assert not passes
    return idle


@pytest.mark.parametrize("draw", [1, 3])
def test_accuracy_orders_random_greedy_and_the_coach(draw):
    players = (
        lambda game: random_game(game, 1),
        greedy_game,
        lambda g: coached_game(g, 20_000, []),
    )
    random_, greedy, coach = (
        mean(marks_of(play(start(n, draw))).accuracy or 0 for n in range(1, 7)) for play in players
    )
    assert 0 < random_ < greedy < coach <= 1 and coach > 0.97


def test_accuracy_falls_with_each_recycle_thrown_away(coached_win):
    clean, once, twice = (marks_of(with_idle_passes(coached_win, n)) for n in range(3))
    assert clean.accuracy > once.accuracy + 0.07 > twice.accuracy + 0.14
    assert twice.accuracy < 0.8 and twice.habits[Habit.IDLE_PASS] >= 200


def test_the_review_names_a_wasted_recycle_and_what_it_cost(coached_win):
    (mistake,) = [
        one
        for one in analyse(with_idle_passes(coached_win, 1), work=REVIEW).mistakes
        if one.slip and one.slip.habit is Habit.IDLE_PASS
    ]
    assert 50 <= mistake.points <= 130


def test_a_win_ends_at_certainty_and_the_coach_finds_no_fault_with_itself():
    games = (coached_game(start(number, 1), None, []) for number in range(1, 9))
    game = next(game for game in games if game.position.won)
    found = analyse(game)
    assert (found.chances[0].moves, found.chances[-1]) == (0, (game.moves, 1))
    assert (found.mistakes, found.losing_move) == ((), None)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_mistakes_were_played_and_the_graph_passes_through_their_figures(rules):
    shown = 0
    for number in range(1, 4):
        game = random_game(Game.start(numbered_deck(number), rules), number)
        found = analyse(game, work=REVIEW)
        at = [point.moves for point in found.chances]
        assert at == sorted(set(at)) and all(0 <= point.chance <= 1 for point in found.chances)
        assert len(found.mistakes) <= 3
        for one in found.mistakes:
            assert tuple(game.all_moves()[one.moves : one.end]) == one.played.moves
            assert one.points > 0 or one.costs_chance
            assert one.before > one.after or not one.costs_chance
            graph = Chances(found.chances)
            assert (chance_at(graph, one.moves), chance_at(graph, one.end)) == (
                one.before,
                one.after,
            )
            shown += 1
    assert shown or rules.passes == 1


def test_other_fillings_agree_with_the_mistakes_named():
    agreed = []
    for game in (first_useful_game(start(n, draw)) for n in range(1, 9) for draw in (1, 3)):
        for one in analyse(game, work=5 * REVIEW).mistakes:
            trials = Trials(sight_of(game.up_to(one.moves).position), speed.load())
            if one.better.tap:
                pair = (
                    trials.outcomes(trials.option_of(tap), 300, 99)
                    for tap in (one.better.tap, one.played)
                )
                agreed.append(Gap.between(*(outcomes.worths for outcomes in pair)).mean > 0)
    assert len(agreed) >= 15 and mean(agreed) >= 0.9


def test_with_every_card_seen_a_win_is_said_to_be_lost_only_if_it_is():
    claims = 0
    for number in range(267, 272):
        played = coached_game(start(number), 0, [])
        seen = next((n for n, p in enumerate(played.positions()) if not p.unseen()), None)
        for seed in range(3 * (seen is not None)):
            game = random_game(played.up_to(seen), seed, taps=played.taps + 8)
            for tap, last in pairwise(tap for tap in played_taps(game) if tap.moves >= seen):
                if (one := confirmed(tap, tap, REVIEW, speed.load())) and one.costs_chance:
                    assert solve(last.position).verdict is Verdict.LOSS
                    claims += 1
    assert claims


def test_an_endless_game_is_marked_only_so_far():
    games = (start(number, 1).tap([DRAW] * 25) for number in range(1, 99))
    for game in games:
        for there in offers(game.position):
            moved = game.tap(there.moves, auto_play=False)
            back = [one for one in offers(moved.position) if one.move.card == there.move.card]
            if back and back[0].move.to != HOME != there.move.to:
                to = moved.position.source(there.move.card)
                hops = f"{back[0].move};{Move(there.move.card, to)};" * 2000
                endless = Game.load(game.deck, game.rules, moved.log + hops + "d;" * 500)
                assert 0 < len(marked(endless, speed.load())) <= 400
                assert max(len(tap.offer.moves) for tap in played_taps(endless)) <= 101
                return
    pytest.fail("No deal had a card that can hop.")


def test_cards_that_were_never_seen_change_nothing():
    for number in range(1, 6):
        game = greedy_game(start(number))
        unseen = sorted(game.position.unseen())
        swap = bytes.maketrans(bytes(unseen), bytes(random.Random(1).sample(unseen, len(unseen))))
        other = Game.load(game.deck.translate(swap), game.rules, game.log)
        assert analyse(other, 5, REVIEW) == analyse(game, 5, REVIEW)


def test_compiled_and_plain_agree():
    game = greedy_game(start(2))
    compiled = speed.load()._replace(marking_work=speed.PLAIN.marking_work)
    assert analyse(game, 5, 20_000, speed.PLAIN) == analyse(game, 5, 20_000, compiled)


def test_a_losing_move_is_a_mistake_or_bad_luck_by_the_cards_shown():
    blames = set()
    for number in range(1, 25):
        game = greedy_game(start(number))
        solved = review(game)
        if solved.last_win is None or solved.first_loss != solved.last_win + 1:
            continue
        found = analyse(game, solved.last_win, REVIEW)
        lost = found.losing_move
        assert lost.moves <= solved.last_win <= lost.moves + lost.played.draws
        assert (lost.mistake in found.mistakes) == (lost.blame is Blame.MISTAKE)
        blames.add(lost.blame)
        if blames == set(Blame):
            return
    pytest.fail(f"only {blames}")


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_taps_cover_the_game_and_a_stock_move_with_its_draws_is_one(rules):
    game = random_game(Game.start(numbered_deck(1), rules), 1)
    moves, taps = game.all_moves(), list(played_taps(game))
    assert [tap.offer.move for tap in taps if tap.offer.move != DRAW] == [
        m for m in moves if m != DRAW
    ]
    for tap, following in pairwise(taps):
        assert tuple(moves[tap.moves :][: len(tap.offer.moves)]) == tap.offer.moves
        if tap.offer.move == DRAW and tap.position.recycles:
            assert following.offer.move.card not in list(after(tap.position, tap.offer).waste)


def test_a_game_with_no_move_has_one_point_and_no_accuracy():
    found = analyse(start(1), work=REVIEW)
    assert (len(found.chances), found.mistakes, found.marks.accuracy) == (1, (), None)
    with pytest.raises(ValueError, match="has 0 moves"):
        analyse(start(1), 0)


def test_looking_through_the_stock_is_not_marked_card_by_card():
    for number in range(1, 5):
        game = start(number)
        game = game.tap(look_through(game.position).moves, auto_play=False)
        found = analyse(game, work=REVIEW)
        assert (found.marks.accuracy, found.mistakes) == (None, ())


@pytest.mark.parametrize("draw", [1, 3])
def test_the_ledger_adds_up_to_the_score(draw):
    games = [random_game(start(number, draw), number) for number in range(1, 20)]
    ledgers = list(map(ledger_of, games))
    for game, (home, turned_up, to_columns, recycles, take_backs, _) in zip(
        games, ledgers, strict=True
    ):
        assert (
            home + turned_up + to_columns - recycles.points - take_backs.points
            == game.position.score
        )
    assert all(any(ledger[cost].times for ledger in ledgers) for cost in (3, 4, 5))
