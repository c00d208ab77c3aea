import itertools
import random

import pytest

from engine.automatic import is_safe
from engine.moves import DRAW
from engine.solver import kernel
from engine.solver.lines import moves_of
from engine.solver.state import BIT, CARD_AT, Problem, Step, Way, bits
from tests.engine.solver.samples import MODES, careless_game, mode_name
from tests.engine.tables import table


def test_every_card_has_a_slot_of_its_own():
    assert sorted(bit % 53 for bit in BIT) == list(range(1, 53))


def test_the_masks_match_the_rules():
    for heights in random.Random(1).sample(list(itertools.product(range(14), repeat=4)), 300):
        position = table()._replace(foundations=heights)
        home = Problem(position).start.home
        assert kernel.count(home) == sum(heights)
        for mask, rule in [
            (kernel.wanted(home), position.goes_home),
            (kernel.safe(home), lambda card, position=position: is_safe(position, card)),
            (kernel.tops(home), lambda card, position=position: position.source(card) is not None),
        ]:
            assert {CARD_AT[bit] for bit in bits(mask)} == set(filter(rule, range(52)))


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_a_step_leads_where_its_real_moves_do(rules):
    for seed in range(15):
        position = careless_game(rules, seed, 5 + seed * 5).position
        here = Problem(position)
        steps = here.steps(here.start)
        for step in itertools.starmap(Step, itertools.product(Way, BIT)):
            state = here.after(here.start, step)
            assert (state is not None) == (step in steps)
            if state:
                after = position.play_all(moves_of(position, [step]))
                recycles = after.recycles - position.recycles
                assert Problem(after).start._replace(recycles=recycles) == state


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_the_stock_offers_what_drawing_shows(rules):
    for seed in range(15):
        position = careless_game(rules, seed, seed * 4).position
        here, shown = Problem(position), set(position.waste[-1:])
        for _ in range(60):
            position = position.play(DRAW) if position.can_draw else position
            shown.update(position.waste[-1:])
        start = here.start
        now, later = kernel.reach(here.facts, start.stock, start.waste, rules.draw)
        assert {CARD_AT[bit] for bit in bits(now | later if here.limit else now)} == shown
