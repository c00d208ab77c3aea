"""The coach plays whole games, and finds deals that it wins."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from engine.coach import speed
from engine.coach.advice import Suggestion, decided
from engine.coach.sight import sight_of
from engine.coach.thinking import Thinker
from engine.deals import Deck
from engine.moves import Move
from engine.position import Position
from engine.rules import Difficulty, Rules
from engine.solver.dealing import fresh_deal

# A quick game sorts out most of the deals that a careful one would lose.
_QUICK_WORK = 1500
_QUICK_GAMES, _PLAIN_GAMES = 25, 3
_CAREFUL_GAMES = 3


class Played(NamedTuple):
    won: bool
    score: int  # with no bonus for time
    moves: tuple[Move, ...]  # every one, with no auto-play


class ParDeal(NamedTuple):
    deck: Deck
    plan: str  # the solver's, as `fresh_deal` gives it
    par: Played


def play_out(
    position: Position, work: int | None = None, loops: speed.Loops | None = None
) -> Played:
    """Play on to the end, asking for advice after each card that shows, with that much `work`."""
    moves: list[Move] = []
    for best, after in turns(position, work, loops):
        moves += [move for tap in best.line for move in tap.moves]
        position = after
    return Played(position.won, position.score, tuple(moves))


def turns(
    position: Position, work: int | None = None, loops: speed.Loops | None = None
) -> Iterator[tuple[Suggestion, Position]]:
    """Each line that the coach chooses, and the position after it."""
    loops = loops or speed.fastest()
    while found := decided(Thinker(sight_of(position), work or loops.work, loops)):
        best = found[0]
        position = position.play_all(move for tap in best.line for move in tap.moves)
        yield best, position


def par_deal(rules: Rules, difficulty: Difficulty, seed: int | None = None) -> ParDeal | None:
    """A fresh deal of this grade that `play_out` wins; with the plain loops, at its quick budget.

    None if the few deals that fit into one short job of a worker held none: then ask again.
    """
    rng = None if seed is None else random.Random(seed)
    loops, careful = speed.fastest(), 0
    plain = loops is speed.PLAIN  # a careful game would then hold a worker for seconds
    for _ in range(_PLAIN_GAMES if plain else _QUICK_GAMES):
        deck, plan = fresh_deal(rules, difficulty, rng.getrandbits(64) if rng else None)
        start = Position.deal(deck, rules)
        if (par := play_out(start, _QUICK_WORK, loops)).won:
            if plain or (par := play_out(start, loops=loops)).won:
                return ParDeal(deck, plan, par)
            careful += 1
            if careful == _CAREFUL_GAMES:
                break
    return None
