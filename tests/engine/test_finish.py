import heapq
import itertools
import random

import pytest

from engine import Position, Rules, numbered_deck
from engine.finish import can_finish, finishing_line
from engine.moves import DRAW, HOME
from tests.engine.solver.samples import MODES, endgame, mode_name
from tests.engine.tables import moves, table


def fewest_recycles(position):
    """By trying every legal move but take-backs. None if there is no win that way."""
    order, seen, todo = itertools.count(), set(), [(0, 0, 0, position)]
    while todo:
        here = heapq.heappop(todo)[-1]
        if here.won:
            return here.recycles - position.recycles
        key = (tuple(sorted(here.columns)), here.stock, here.waste)
        if key not in seen:
            seen.add(key)
            for move in here.legal_moves():
                if move == DRAW or here.source(move.card) != HOME:
                    after = here.play(move)
                    heapq.heappush(todo, (after.recycles, -after.home, next(order), after))
    return None


def test_no_finish_with_a_card_face_down_or_once_won():
    for position in (Position.deal(numbered_deck(1), Rules()), table(home="KC KD KH KS")):
        assert (can_finish(position), finishing_line(position)) == (False, None)


@pytest.mark.parametrize(
    ("rules", "offered"), [(Rules(3), False), (Rules(1, 1), False), (Rules(1), True)]
)
def test_no_finish_when_the_stock_is_blocked(rules, offered):
    # No column takes the 6♠, and the 2♠ lies beneath it.
    columns = ("4S", "8S", "9S", "TS", "JS", "QS", "KS")
    position = table(*columns, waste="2S 3S 5S 7S 6S", home="KC KD KH AS")._replace(rules=rules)
    assert (can_finish(position), finishing_line(position) is not None) == (offered, offered)


def test_parking_a_waste_card_saves_a_recycle():
    position = table("KS", waste="JH QH", stock="KH", home="KC KD TH QS")
    line = finishing_line(position)
    assert line[0] == moves("QH 1")[0]
    assert position.play_all(line).won and position.play_all(line).recycles == 0


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_the_line_wins_with_the_fewest_recycles(rules):
    rng, compared = random.Random(1), 0
    for _ in range(25):
        position = endgame(rules, rng, 16, 0)
        line, fewest = finishing_line(position), fewest_recycles(position)
        assert can_finish(position) == (line is not None)
        if fewest is not None:
            end = position.play_all(line)
            assert end.won and end.recycles - position.recycles <= fewest
            compared += 1
    assert compared >= 10


def test_a_whole_stock_finishes_in_one_pass_where_it_can():
    stock = " ".join(rank + suit for rank in "KQJT98" for suit in "CDHS")
    position = table(stock=stock, home="7C 7D 7H 7S")
    end = position.play_all(finishing_line(position))
    assert (end.won, end.recycles) == (True, 0)


def test_no_card_is_taken_back_without_need():
    rng, plain = random.Random(2), 0
    for _ in range(20):
        position = endgame(Rules(1), rng, 16, 0)
        if fewest_recycles(position) == 0:
            assert sum(move.to == HOME for move in finishing_line(position)) == 52 - position.home
            plain += 1
    assert plain >= 10
