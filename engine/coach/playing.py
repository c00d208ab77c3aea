"""The coach plays whole games, and finds deals that it wins."""

import random
from typing import NamedTuple

from engine.coach import speed
from engine.coach.advice import planned
from engine.coach.lines import after
from engine.coach.sight import sight_of
from engine.coach.trials import Known, Trials
from engine.deals import Deck
from engine.moves import Move
from engine.position import Position
from engine.rules import Difficulty, Rules
from engine.solver.dealing import fresh_deal

_DEALS_TRIED = 3


class Played(NamedTuple):
    won: bool
    score: int  # at the end, with no bonus for time
    moves: tuple[Move, ...]  # every one, with no auto-play


class ParDeal(NamedTuple):
    deck: Deck
    plan: str  # the solver's, as `fresh_deal` gives it
    par: Played


def play_out(
    position: Position, work: int | None = None, loops: speed.Loops | None = None
) -> Played:
    """Play on to the end by the coach's advice, with that much `work` for each answer."""
    loops = loops or speed.fastest()
    work = loops.work if work is None else work
    moves: list[Move] = []
    known = Known({}, {})
    while plan := planned(Trials(sight_of(position), loops, known), work):
        moves += [move for tap in plan.line for move in tap.moves]
        position = after(position, *plan.line)
    return Played(position.won, position.score, tuple(moves))


def par_deal(rules: Rules, difficulty: Difficulty, seed: int | None = None) -> ParDeal | None:
    """Find a fresh deal of this grade that `play_out` wins.

    None if the few deals that fit into one short job of a worker held none: then ask again.
    """
    rng = None if seed is None else random.Random(seed)
    loops = speed.fastest()
    # Plain, a game with play-outs would hold a worker for seconds, so the ratings alone choose.
    work = 0 if loops is speed.PLAIN else loops.work
    for _ in range(_DEALS_TRIED):
        deck, plan = fresh_deal(rules, difficulty, rng.getrandbits(64) if rng else None)
        if (par := play_out(Position.deal(deck, rules), work, loops)).won:
            return ParDeal(deck, plan, par)
    return None
