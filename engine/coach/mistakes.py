"""Whether a tap was a mistake: only paired play-outs from it and from a better tap can say so."""

from typing import NamedTuple

from engine.choices import Offer
from engine.coach import speed
from engine.coach.advice import Suggestion, followed_up, planned, suggestion
from engine.coach.chances import chance_of
from engine.coach.endings import best_ending
from engine.coach.lines import after
from engine.coach.marking import PlayedTap
from engine.coach.sight import sight_of
from engine.coach.slips import Slip, slip_of
from engine.coach.thinking import Gap
from engine.coach.trials import Outcomes, Trials

_MOST_GAMES = 2000
_FRESH_SEED = -2  # the fillings that chose the better tap would flatter it
_SURE = 2.5  # standard errors
_LEAST_POINTS = 12  # in standard points
_LEAST_CHANCE = 0.03


class Mistake(NamedTuple):
    moves: int  # made before it, so `game.up_to(moves)` is the board to show
    played: Offer
    better: Suggestion
    slip: Slip | None
    before: float  # the coach's chance with the better tap
    after: float  # and with the one played, before any card that it showed
    costs_chance: bool  # whether the play-outs confirm that difference
    points: int  # that it cost on average, if the play-outs confirm it, or else 0
    cost: float  # of both, as the goal counts them

    @property
    def end(self) -> int:
        """The moves made once it was played."""
        return self.moves + self.played.draws + 1


def confirmed(tap: PlayedTap, last: PlayedTap, work: int, loops: speed.Loops) -> Mistake | None:
    """Test a tap against the coach's. `last` is the player's last before they saw another card."""
    trials = Trials(sight_of(tap.position), loops)
    plan = planned(trials, min(work // 4, loops.work))
    if plan is None or after(trials.position, plan.line[0]) == after(trials.position, tap.offer):
        return None
    games = min(max(trials.affordable(work // 4), 2), _MOST_GAMES) if trials.sight.unseen else 1
    better = _outcomes(trials, plan.line[0], games, work // 8)
    played = _outcomes(trials, tap.offer, games, work // 8)
    if last != tap and _is_worse(trials, played, better):
        # The player may have had a plan that the quick player does not find.
        own = _outcomes(Trials(sight_of(last.position), loops), last.offer, games, work // 8)
        played = max(played, own, key=lambda outcomes: sum(outcomes.worths))
    if not _is_worse(trials, played, better):
        return None
    points, wins = Gap.between(better.scores, played.scores), Gap.between(better.wins, played.wins)
    costs_points = _is_sure(points, _LEAST_POINTS * trials.goal.point / 2)
    costs_chance = _is_sure(wins, _LEAST_CHANCE)
    if not (costs_points or costs_chance):
        return None
    return Mistake(
        tap.moves,
        tap.offer,
        suggestion(trials, plan),
        slip_of(trials.position, tap.offer, plan.line[0]),
        chance_of(trials.sight, better.wins),
        chance_of(trials.sight, played.wins),
        costs_chance,
        round(points.mean) if costs_points else 0,
        Gap.between(better.worths, played.worths).mean,
    )


def _outcomes(trials: Trials, tap: Offer, games: int, work: int) -> Outcomes:
    """Play a tap out. With every card seen the coach has the solver, so one quick game won't do."""
    if not trials.sight.unseen:
        end = after(trials.position, tap)
        if not end.won and (ending := best_ending(Trials(sight_of(end), trials.loops))):
            score = after(end, *ending.taps).score
            return Outcomes([1], [score], [score + trials.goal.win])
    return trials.outcomes(followed_up(trials, tap, work), games, _FRESH_SEED)


def _is_worse(trials: Trials, played: Outcomes, better: Outcomes) -> bool:
    return _is_sure(Gap.between(better.worths, played.worths), _LEAST_POINTS * trials.goal.point)


def _is_sure(gap: Gap, least: float) -> bool:
    return gap.mean >= max(least, _SURE * gap.error)
