"""Where a game's points came from, and where they went."""

from itertools import pairwise
from typing import NamedTuple

from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.position import WASTE, Position


class Cost(NamedTuple):
    times: int = 0
    points: int = 0  # that were really taken, since the score stops at 0


class Ledger(NamedTuple):
    """With standard scoring, the first three less the two costs make the score."""

    home: int
    turned_up: int
    to_columns: int
    recycles: Cost  # of those that cost anything
    take_backs: Cost
    missed: Cost  # waste cards that went straight home, though a column would have taken them


def ledger_of(game: Game) -> Ledger:
    points = game.rules.points
    home = turned_up = to_columns = 0
    recycles: list[int] = []
    take_backs: list[int] = []
    missed: list[int] = []
    for move, (before, after) in zip(game.all_moves(), pairwise(game.positions()), strict=True):
        source = None if move == DRAW else before.source(move.card)
        if after.score < before.score:
            (recycles if move == DRAW else take_backs).append(before.score - after.score)
        home += points.home if move.to == HOME else 0
        turned_up += points.turn_up if after.hidden != before.hidden else 0
        to_columns += points.waste_to_column if source == WASTE and move.to != HOME else 0
        if skips_column(before, move):
            missed.append(points.waste_to_column)
    costs = (Cost(len(found), sum(found)) for found in (recycles, take_backs, missed))
    return Ledger(home, turned_up, to_columns, *costs)


def skips_column(position: Position, move: Move) -> bool:
    """Whether a move sends the waste's card home, though a column would take it."""
    if move.to != HOME or position.source(move.card) != WASTE:
        return False
    return any(one.card == move.card and one.to != HOME for one in position.legal_moves())
