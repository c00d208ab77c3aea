"""Ranks moves by playing each out on the same fillings, and dropping those that fall behind."""

import math
from collections.abc import Sequence
from operator import mul, sub
from typing import NamedTuple

from engine.choices import look_through
from engine.coach.foresight import Foresight
from engine.coach.trials import Option, Trials

_MOST_OPTIONS = 8
_FIRST_GAMES, _FEWEST_GAMES = 16, 4
_SURE = 1.3  # standard errors behind the leader, at which a move is dropped
# These are in standard points.
_HOPELESS = 70  # a move that is rated this far behind is not tried
_RATING_ERROR = 13  # how far off the ratings usually are
_TRIFLE = 0.6  # a lead this small is not worth more games
_SURPRISE = 140  # a game that differs this much is allowed for, since a few games may miss it


class Gap(NamedTuple):
    """The mean difference between two lists of paired results, which are equally long."""

    mean: float
    variance: float  # of one pair's difference
    pairs: int

    @classmethod
    def between(cls, ours: Sequence[float], theirs: Sequence[float]) -> "Gap":
        differences = list(map(sub, ours, theirs))
        total, pairs = sum(differences), len(differences)
        squares = sum(map(mul, differences, differences))
        return cls(total / pairs, max(squares * pairs - total * total, 0) / (pairs * pairs), pairs)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return math.sqrt(self.variance / self.pairs)


def candidates(trials: Trials) -> list[Option]:
    """List the moves that are worth playing out, by their ratings."""
    options = trials.options()
    if len(options) > 1:
        options = [one for one in options if not trials.wastes_a_place(one)]
    least = options[0].gain - _HOPELESS * trials.goal.point if options else 0
    close = [one for one in options if one.gain > least][:_MOST_OPTIONS]
    look = look_through(trials.position)
    if look and not look.spends and len(options) > 1:
        close.append(trials.option_of(look)._replace(gain=look.paid - _TRIFLE))
    return close


def ranked(trials: Trials | Foresight, options: Sequence[Option], work: int) -> list[Option]:
    """Order moves, best first, each with its `gain` against the best.

    It stops once all that are left begin alike. With too little `work` to play any game out, the
    ratings alone decide.
    """
    gains = {option: option.gain for option in options}
    worths: dict[Option, list[float]] = {option: [] for option in options}
    running, played, left = list(worths), 0, trials.affordable(work)
    most = trials.most_games
    while played < most and len({(one.move, one.presses) for one in running}) > 1:
        games = min(max(played, _FIRST_GAMES), left // len(running))
        if games < _FEWEST_GAMES:
            break
        games = min(games, most - played)
        for option in running:
            worths[option] += trials.worths(option, games, seed=played)
        played, left = played + games, left - games * len(running)
        old = max(running, key=gains.__getitem__)
        leader = max(running, key=lambda one: _estimate(trials, one, old, worths)[0])
        estimates = {one: _estimate(trials, one, leader, worths) for one in running}
        gains |= {one: min(gain, 0) for one, (gain, _) in estimates.items()}
        trifle = _TRIFLE * trials.goal.point
        close = [one for one, (gain, error) in estimates.items() if trifle - gain < _SURE * error]
        running = list(dict.fromkeys([leader, *close]))
    order = sorted(gains, key=lambda one: (one not in running, -gains[one]))
    return [one._replace(gain=min(gains[one] - gains[order[0]], 0)) for one in order]


def foreseen(trials: Trials, work: int) -> list[Option]:
    """Rank the ways to turn up a card by the lookahead, which must serve this sight."""
    foresight = Foresight(trials, work)
    order = ranked(foresight, foresight.ways(), work)
    trials.add_work(foresight.work_done)
    return order


def _estimate(
    trials: Trials | Foresight, option: Option, other: Option, worths: dict[Option, list[float]]
) -> tuple[float, float]:
    """Estimate a move's gain over another, with its error. The noisier the games, the more the
    ratings count."""
    gap = Gap.between(worths[option], worths[other])
    weight = gap.variance / (_RATING_ERROR * trials.goal.point) ** 2 + 0.001
    gain = (gap.mean * gap.pairs + (option.gain - other.gain) * weight) / (gap.pairs + weight)
    surprise = (_SURPRISE * trials.goal.point) ** 2 / gap.pairs
    return gain, math.sqrt((gap.variance + surprise) / (gap.pairs + weight))
