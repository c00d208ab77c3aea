"""A review's findings: the coach's view of each decision, beside the solver's of the whole game."""

from typing import NamedTuple

from engine.choices import Offer, offer_of, stock_offers
from engine.coach.analysis import Analysis
from engine.coach.mistakes import Mistake
from engine.game import Game
from engine.points import Ledger, ledger_of
from engine.position import Position
from engine.solver import Verdict
from engine.solver.review import Review
from engine.view import View, view_of


class Step(NamedTuple):
    """A position worth a second look."""

    moves: int  # made before it
    view: View
    better: Offer | None  # for the arrow
    mistake: Mistake | None  # None where only the solver, which sees every card, knew better


class Findings(NamedTuple):
    analysis: Analysis
    ledger: Ledger
    steps: tuple[Step, ...]  # in the order of play
    first_step: int  # to show: where the game was lost, if it was
    # The solver's, for a game that was not won:
    deal: Verdict
    last_win: int | None  # the most moves after which it is proved winnable
    first_loss: int | None  # the fewest after which it is proved lost


def findings_of(game: Game, solved: Review | None, analysis: Analysis) -> Findings:
    """`solved` is None for a win."""
    ledger = ledger_of(game)
    steps = {
        one.moves: Step(one.moves, view_of(game.up_to(one.moves).position), one.better.tap, one)
        for one in analysis.mistakes
    }
    if solved is None:
        return Findings(analysis, ledger, tuple(steps.values()), 0, Verdict.WIN, None, None)
    lost, key = analysis.losing_move, solved.last_win
    if lost is not None and lost.mistake is not None:
        key = lost.mistake.moves
    elif key is not None and key not in steps:
        position = game.up_to(key).position
        steps[key] = Step(key, view_of(position), _winning_tap(position, solved), None)
    order = sorted(steps)
    first = order.index(key) if key in steps else 0
    in_order = tuple(steps[moves] for moves in order)
    return Findings(
        analysis, ledger, in_order, first, solved.deal, solved.last_win, solved.first_loss
    )


def _winning_tap(position: Position, solved: Review) -> Offer | None:
    """Draws are named by the card that they lead to, if the player has seen it."""
    for offer in stock_offers(position):
        if offer.moves == solved.line[: len(offer.moves)]:
            return offer
    return None if solved.better is None else offer_of(position, solved.better)
