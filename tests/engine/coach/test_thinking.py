"""The kernel's pruned search, held against one that prunes nothing."""

import math

import pytest

from engine import Position, Rules, numbered_deck
from engine.coach import kernel, network, speed
from engine.coach.lines import line_of
from engine.coach.sight import sight_of
from engine.coach.thinking import Thinker
from engine.solver.kernel import BOTTOMS
from tests.engine.coach.samples import positions
from tests.engine.solver.samples import MODES, close_calls


def can_turn_up(problem, most=3000):
    seen, todo = {problem.start}, [problem.start]
    while todo and len(seen) < most:
        state = todo.pop()
        for step in problem.steps(state):
            if step.card & state.anchors & ~problem.facts[BOTTOMS]:
                return True
            if (after := problem.after(state, step)) not in seen:
                seen.add(after)
                todo.append(after)
    return None if todo else False


@pytest.mark.parametrize("rules", MODES, ids=str)
def test_it_has_a_choice_exactly_when_a_card_can_be_turned_up(rules):
    truths = set()
    for position in close_calls(rules, range(40)):
        thinker = Thinker(sight_of(position), 50_000, speed.load())
        truth = can_turn_up(thinker.problem)
        if truth is not None and not thinker.sight.undrawn and not thinker.all_seen:
            assert bool(thinker.think().choices) == truth
            truths.add(truth)
    assert False in truths and (True in truths or rules.passes == 1)


@pytest.mark.parametrize("seed", range(8))
def test_every_choice_is_legal_and_shows_a_card_only_at_its_end(seed):
    for position in positions(seed):
        thinker = Thinker(sight_of(position), 3000, speed.load())
        for choice in [] if thinker.all_seen else thinker.think().choices:
            moves = [m for tap in line_of(thinker.problem, choice.steps).taps for m in tap.moves]
            assert position.play_all(moves[:-1]).unseen() == position.unseen()
            shown = position.unseen() - position.play_all(moves).unseen()
            assert len(shown) == (0 if choice.draws else 1)


def test_more_work_foresees_more_and_is_the_same_compiled_or_plain():
    if speed.load() is speed.PLAIN:
        pytest.skip("needs the compiled coach")
    late = [sight_of(p) for seed in (4, 12, 20) for p in positions(seed) if 0 < sum(p.hidden) < 8]
    deep = [s for s in late if any(c.foreseen == 2 for c in think(s, 30_000).choices)]
    assert deep and think(deep[0], 30_000, speed.PLAIN) == think(deep[0], 30_000)
    assert all(choice.foreseen < 2 for choice in think(deep[0], 60).choices)


def think(sight, work, loops=None):
    return Thinker(sight, work, loops or speed.load()).think()


@pytest.mark.parametrize("limited", [False, True])
@pytest.mark.parametrize("draw", [1, 3])
def test_packing_four_weights_to_a_number_changes_no_chance(draw, limited):
    weights = network.read_weights(network.path_of(draw, limited))
    position = Position.deal(numbered_deck(5), Rules(draw, 3 if limited else None))
    thinker = Thinker(sight_of(position), 1, speed.PLAIN)
    choice = thinker.think().choices[0]
    space = thinker._space
    space[kernel.ROOT : kernel.ROOT + kernel.STATE] = choice.state
    end, stage = kernel.describe(space, kernel.ROOT)
    units = range(kernel.UNITS)
    levels = [
        sum(weights[row * kernel.UNITS + n] for row in space[kernel.ROWS : end]) for n in units
    ]
    outputs = weights[(kernel.INPUTS + stage) * kernel.UNITS :]
    odds = (
        sum((max(levels[n], 0) if n else levels[n]) * outputs[n] for n in units) / kernel.SCALE**2
    )
    assert choice.chance / kernel.CERTAIN == pytest.approx(1 / (1 + math.exp(-odds)), abs=0.001)
