import statistics

import pytest

from engine import BadDeal, Position, Rules, parse_move, read_deck
from engine.moves import DRAW, HOME
from engine.solver import Solution, Verdict, solve
from tests.engine.solver.samples import DEALS, MODES, NEEDS_A_TAKE_BACK, mode_name
from tests.engine.tables import WINS, table


def take_backs(position, moves):
    count = 0
    for move in moves:
        count += move != DRAW and position.source(move.card) == HOME
        position = position.play(move)
    return count


@pytest.mark.parametrize("draw", [1, 3])
def test_lines_are_short_and_score_well(draw):
    deals = [Position.deal(deck, Rules(draw)) for deck, truth in DEALS[:30] if truth[draw] == "win"]
    lines = [(deal, moves) for deal in deals if (moves := solve(deal, nodes=20_000).moves)]
    assert len(lines) >= 20
    assert all(deal.play_all(moves).won for deal, moves in lines)
    assert statistics.median(len(moves) for _, moves in lines) <= 150
    assert statistics.median(deal.play_all(moves).score for deal, moves in lines) >= 550
    assert statistics.median(take_backs(*line) for line in lines) == 0


@pytest.mark.parametrize("draw", [1, 3])
def test_a_deal_that_needs_a_card_taken_straight_back(draw):
    deal = Position.deal(NEEDS_A_TAKE_BACK, Rules(draw))
    solution = solve(deal)
    assert deal.play_all(solution.moves).won
    assert take_backs(deal, solution.moves) >= 1


@pytest.mark.parametrize("rules", MODES[1:3] + MODES[4:], ids=mode_name)
def test_a_win_keeps_to_its_pass_limit(rules):
    deals = (Position.deal(deck, rules) for deck, _ in DEALS)
    lines = ((deal, moves) for deal in deals if (moves := solve(deal, nodes=1500).moves))
    for _ in range(3):
        deal, moves = next(lines)
        end = deal.play_all(moves)
        assert end.won and end.recycles < rules.passes


def test_no_position_on_a_winning_line_is_lost():
    for win in WINS:
        position = Position.deal(read_deck(win["deck"]), Rules(win["draw"]))
        for number, move in enumerate(win["moves"]):
            if number % 50 == 49:
                assert solve(position, nodes=1000).verdict is not Verdict.LOSS
            position = position.play(parse_move(move))
        assert solve(position) == Solution(Verdict.WIN, (), 0)


def test_only_a_win_has_moves():
    lost = table("JS KD KH | QS", "KS", home="KC QD QH TS")
    assert solve(lost)[:2] == (Verdict.LOSS, ())
    assert solve(Position.deal(DEALS[0][0], Rules()), nodes=3) == (Verdict.UNKNOWN, (), 3)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda deal: deal._replace(stock=deal.stock[1:]), "each of the 52 cards once"),
        (lambda deal: deal._replace(foundations=(1, 0, 0, 0)), "each of the 52 cards once"),
        (
            lambda deal: deal._replace(waste=deal.columns[0], columns=(b"", *deal.columns[1:])),
            "more stock or face-down cards",
        ),
    ],
)
def test_a_position_that_no_deal_leads_to_is_refused(change, reason):
    with pytest.raises(BadDeal, match=reason):
        solve(change(Position.deal(DEALS[0][0], Rules())))
