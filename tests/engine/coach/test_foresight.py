"""The lookahead's ways and values, held against the real rules."""

import random
import zlib
from functools import cache
from pathlib import Path

import pytest

from engine import Game, Position, Rules, numbered_deck
from engine.choices import free_look
from engine.coach import kernel, lookahead, network, speed
from engine.coach.advice import planned
from engine.coach.foresight import Foresight, can_foresee
from engine.coach.lines import after
from engine.coach.marking import marks_of
from engine.coach.playing import play_out
from engine.coach.sight import sight_of
from engine.coach.trials import Option, Trials
from engine.rules import Scoring
from tests.engine.coach.samples import followed
from tests.engine.tables import with_unseen_cards_shuffled

SERVED = [Rules(3), Rules(3, None, Scoring.RELAXED), Rules(1, None, Scoring.RELAXED)]
served = pytest.mark.parametrize("rules", SERVED, ids=lambda one: f"{one.draw}-{one.scoring}")
WORK = 20_000


def trials_of(position, loops=None):
    return Trials(sight_of(position), loops or speed.load())


@cache
def positions(rules):
    """Some from each of the coach's games, all of which the lookahead serves."""
    found = []
    for number in range(1, 4):
        game = Game.start(numbered_deck(number), rules)
        game = game.tap(play_out(game.position, 0).moves, auto_play=False)
        found += [one for one in list(game.positions())[::11] if can_foresee(trials_of(one))]
    assert len(found) > 10
    return found


@served
def test_a_way_is_legal_turns_up_a_card_last_and_ends_with_the_real_score(rules):
    longer = 0
    for position in positions(rules):
        foresight = Foresight(trials_of(position), WORK)
        for way in foresight.ways():
            end, turned = position, []
            for move in (way.move, *way.then):
                end = after(end, *trials_of(end).taps_of(Option(move)))
                turned.append(end.hidden != position.hidden)
            assert turned == [False] * len(way.then) + [True]
            assert foresight._ends[way.move, *way.then][kernel.SCORE] == end.score
            longer += bool(way.then)
    assert longer


@served
def test_the_face_down_cards_make_no_difference(rules):
    for position in positions(rules)[::3]:
        other = with_unseen_cards_shuffled(position, random.Random(1))
        assert planned(trials_of(position), WORK) == planned(trials_of(other), WORK)


@served
def test_plain_and_compiled_give_the_same_values(rules):
    if speed.load() is speed.PLAIN:
        pytest.skip("numba is not installed")
    for position in positions(rules)[::6]:
        plain, fast = (Foresight(trials_of(position, one), 3000) for one in (speed.PLAIN, None))
        assert (ways := plain.ways()) == fast.ways()
        assert [plain.worths(one, 2, 5) for one in ways[:1]] == [
            fast.worths(one, 2, 5) for one in ways[:1]
        ]


@served
def test_every_input_has_its_row_in_the_network(rules):
    net = network.read_weights(network.lookahead_path(rules))
    assert len(net) == lookahead.INPUTS * kernel.LANES
    for position in positions(rules):
        space = trials_of(position).layout + [0] * kernel.SPACE
        lookahead.describe(space)
        end = space.index(-1, kernel.ROWS)
        assert end < kernel.MOVES
        assert all(0 <= row < lookahead.INPUTS for row in space[kernel.ROWS : end])


def test_a_change_to_the_kernel_makes_numba_compile_the_lookahead_again():
    assert zlib.crc32(Path(kernel.__file__).read_text().encode()) == lookahead.KERNEL_CHECKSUM


@served
def test_no_way_begins_by_sending_home_a_card_that_could_be_wanted_back(rules):
    """Asked again after each tap, the coach would then go in a circle."""
    tempted = 0
    for number in range(1, 16):
        for game, _ in followed(Game.start(numbered_deck(number), rules), auto_play=False):
            trials = trials_of(game.position)
            if can_foresee(trials) and any(map(trials.wastes_a_place, trials.options())):
                assert not any(map(trials.wastes_a_place, Foresight(trials, WORK).ways()))
                tempted += 1
    assert tempted


def test_it_serves_only_once_the_stock_has_been_seen_and_without_a_pass_limit():
    def serves(rules, looked):
        position = Position.deal(numbered_deck(1), rules)
        return can_foresee(trials_of(after(position, free_look(position)) if looked else position))

    assert [serves(rules, True) for rules in (*SERVED, Rules(1))] == [True, True, True, False]
    assert not serves(Rules(3), False)
    limited = positions(Rules(3))[0]._replace(rules=Rules(3, 3))
    assert not can_foresee(trials_of(limited))


def test_with_the_plain_coachs_work_it_wins_more_often_in_draw_3_than_the_quick_player():
    rules, ours, quick = Rules(3, None, Scoring.RELAXED), 0, 0
    for number in range(1, 101):
        start = Position.deal(numbered_deck(number), rules)
        ours += play_out(start, speed.PLAIN.work).won
        quick += sum(trials_of(start).outcomes(Option(0), 50, seed=1).wins) / 50
    assert ours > quick + 5


def test_a_player_who_follows_it_is_not_marked_down_for_letting_moves_wait():
    accuracies = []
    for number in range(1, 4):
        game = Game.start(numbered_deck(number), Rules(3))
        game = game.tap(play_out(game.position, 100_000).moves, auto_play=False)
        accuracies.append(marks_of(game).accuracy)
    assert sum(accuracies) / len(accuracies) > 0.93
