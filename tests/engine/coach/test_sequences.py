from statistics import mean

import pytest

from engine import Position, Rules, numbered_deck
from engine.coach import speed
from engine.coach.advice import advise, followed_up, planned
from engine.coach.lines import after
from engine.coach.playing import play_out
from engine.coach.sequences import sequences
from engine.coach.sight import sight_of
from engine.coach.thinking import candidates
from engine.coach.trials import Option, Trials
from tests.engine.coach.samples import positions

ENOUGH = 100_000


def trials_of(position):
    return Trials(sight_of(position), speed.load())


@pytest.mark.parametrize("seed", range(16))
def test_a_sequence_is_legal_and_shows_a_card_with_its_last_move_only(seed):
    longer = 0
    for position in positions(seed):
        trials = trials_of(position)
        firsts = candidates(trials)
        found = sequences(trials, firsts, ENOUGH)
        assert {one.move for one in found} == {one.move for one in firsts}
        for option in [one for one in found if one.then]:
            end, shown = position, []
            for move in (option.move, *option.then):
                end = after(end, *trials_of(end).taps_of(Option(move)))
                shown.append(end.unseen() != position.unseen())
            assert shown == [False] * len(option.then) + [True]
            longer += 1
    assert longer


@pytest.mark.parametrize(("draw", "several"), [(1, False), (3, True)])
def test_only_draw_3_tries_several_ways_on_from_one_move(draw, several):
    position = Position.deal(numbered_deck(1), Rules(draw))
    more = []
    for move in play_out(position, 0).moves:
        trials = trials_of(position)
        more.append(len(sequences(trials, candidates(trials), ENOUGH)) > len(candidates(trials)))
        position = position.play(move)
    assert any(more) == several


def test_the_chance_that_it_gives_is_that_of_the_sequence_that_it_chose():
    position, rescued = Position.deal(numbered_deck(26), Rules(3)), 0
    while plan := planned(trials := trials_of(position), 40_000):
        if plan.chosen and plan.chosen.then:
            alone, followed, chosen = (
                mean(trials.outcomes(option, 300, seed=5).wins)
                for option in (
                    trials.option_of(plan.line[0]),
                    followed_up(trials, plan.line[0], 40_000),
                    plan.chosen,
                )
            )
            assert advise(trials.sight, 40_000).chance > chosen - 0.12
            rescued += min(followed, chosen) > alone + 0.15
        position = after(position, *plan.line)
    assert rescued


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 3)], ids=str)
def test_reusing_play_outs_through_a_game_changes_none_of_its_moves(rules):
    start = position = Position.deal(numbered_deck(2), rules)
    moves = []
    while plan := planned(trials_of(position), 40_000):
        moves += [move for tap in plan.line for move in tap.moves]
        position = after(position, *plan.line)
    assert len(moves) > 30 and play_out(start, 40_000).moves == tuple(moves)
