"""The quick player, held against the real rules."""

import pytest

from engine import Position, Rules, numbered_deck
from engine.choices import look_through, offer_of, offers, stock_offers
from engine.coach import kernel, network, speed
from engine.coach.lines import after
from engine.coach.reasons import useful_taps
from engine.coach.sight import sight_of
from engine.coach.thinking import Gap, ranked
from engine.coach.trials import Option, Trials
from engine.moves import DRAW, HOME
from engine.rules import Scoring
from engine.solver.state import BIT
from tests.engine.tables import ALL_RULES, random_game, table


def positions(seed):
    found = [game.position for game in random_game(seed)[::3] if not game.position.won]
    rules = found[0].rules
    if seed >= 8 and rules.scoring == "relaxed":
        return [
            position._replace(rules=Rules(rules.draw, None, rules.scoring)) for position in found
        ]
    return found


def with_real_cards(position):
    """A workspace whose filling is the position's own."""
    space = Trials(sight_of(position), speed.PLAIN)._space
    for pile, down in zip(position.columns, position.hidden, strict=True):
        for depth in range(down):
            space[kernel.BENEATH + BIT[pile[depth + 1]] % 53] = BIT[pile[depth]]
    for place, card in enumerate(position.waste + position.stock):
        space[kernel.TALON + place] = BIT[card]
    return space


@pytest.mark.parametrize("seed", range(16))
def test_any_tap_leads_where_the_real_rules_do(seed):
    for position in positions(seed):
        trials = Trials(sight_of(position), speed.PLAIN)
        draws = [offer_of(position, DRAW), look_through(position)] if position.can_draw else []
        for tap in filter(None, (*offers(position), *stock_offers(position), *draws)):
            if tap.move != DRAW and position.source(tap.move.card) == HOME:
                continue  # the kernel goes on to build on it
            space, option = with_real_cards(position), trials.option_of(tap)
            for _ in range(option.presses):
                kernel.press(space)
            if option.move:
                kernel.make(space, option.move)
            assert space[: kernel.BEST] == with_real_cards(after(position, tap))[: kernel.BEST]


@pytest.mark.parametrize("seed", range(16))
def test_its_moves_are_legal_and_include_every_useful_one(seed):
    for position in positions(seed):
        trials, made = Trials(sight_of(position), speed.PLAIN), set()
        for option in trials.options(every=True):
            space, taps = with_real_cards(position), trials.taps_of(option)
            kernel.make(space, option.move)
            real = with_real_cards(after(position, *taps))
            fields = kernel.WASTE if is_free(position) else kernel.BEST
            assert space[:fields] == real[:fields]
            made.add((taps[-1].move.card, taps[-1].move.to == HOME))
        useful = {(tap.move.card, tap.move.to == HOME) for tap in useful_taps(position)}
        may_wait = {(card, False) for card in position.stock + position.waste if is_free(position)}
        assert made >= useful - may_wait


def is_free(position):
    """Whether it makes no difference where drawing stands."""
    return position.rules == Rules(1, None, Scoring.RELAXED)


@pytest.mark.parametrize("seed", range(16))
def test_a_rating_is_the_sum_that_training_assumes_and_reads_no_other_table(seed):
    for position in positions(seed)[::4]:
        space, net = (
            with_real_cards(position),
            network.read_weights(network.path_of(position.rules)),
        )
        size = kernel.list_every_move(space)
        for move in space[kernel.MOVES : kernel.MOVES + size]:
            if move == kernel.PRESS:
                continue
            inputs = range(kernel.describe(space, move))
            assert all(0 <= space[kernel.ROWS + n] < kernel.TABLE for n in inputs)
            rows = [unpacked(net, kernel.row_of(move, n) + space[kernel.ROWS + n]) for n in inputs]
            levels = [max(sum(unit), 0) for unit in zip(*rows, strict=True)]
            half = kernel.UNITS // 2
            assert kernel.rate(space, net, move) == sum(levels[:half]) - sum(levels[half:])


def unpacked(net, row):
    weights, size = [], 1 << kernel.LANE_BITS
    for number in net[row * kernel.LANES : (row + 1) * kernel.LANES]:
        for _ in range(4):
            weights.append((number + size // 2) % size - size // 2)
            number = (number - weights[-1]) // size
    return weights


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_play_outs_are_paired_by_their_seed_and_the_same_compiled_or_plain(rules):
    sight = sight_of(Position.deal(numbered_deck(5), rules))
    plain, fastest = Trials(sight, speed.PLAIN), Trials(sight, speed.load())
    first = plain.outcomes(Option(0), 12, seed=1)
    other = fastest.outcomes(Option(0), 12, seed=2)
    assert other != first or not any(first.worths)
    assert fastest.outcomes(Option(0), 12, seed=1) == first


def test_every_unseen_card_is_tried_in_every_place_equally_often():
    columns = ("KC", "KD", "KH", "QC", "QD", "QH", "QS KS | JS")
    position = table(*columns, home="JC JD JH TS")
    space, tried = Trials(sight_of(position), speed.PLAIN)._space, []
    jack = BIT[position.columns[6][-1]]
    kernel.copy_state(space, 0, kernel.START)
    for dice in range(1, 6):
        for games in (1, 2):
            kernel.play_outs(
                space, network.read_weights(network.path_of(Rules())), 0, 0, games, dice
            )
            tried.append(space[kernel.BENEATH + jack % 53])
        assert set(tried[-2:]) == {BIT[card] for card in position.unseen()}


def test_play_outs_overrule_a_wrong_rating():
    position = next(p for seed in range(99) for p in positions(seed) if clear_choice(p))
    trials = Trials(sight_of(position), speed.load())
    good, bad = clear_choice(position)
    flattered = [bad._replace(gain=0), good._replace(gain=-10)]
    assert ranked(trials, flattered, 0)[0].move == bad.move
    assert ranked(trials, flattered, 100_000)[0].move == good.move


def clear_choice(position):
    """Two moves, of which the first does far better in play-outs, if there are such."""
    trials = Trials(sight_of(position), speed.load())
    options = trials.options()
    if len(options) < 2:
        return None
    first, last = (trials.outcomes(one, 100, seed=7).worths for one in (options[0], options[-1]))
    return (options[0], options[-1]) if Gap.between(first, last).mean > 80 else None
