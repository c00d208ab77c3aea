"""Measures how often each tap wins, over fillings of the unseen cards, with two different players.

The solver sees every card, so no later move can save a tap that it loses with. The coach sees only
the cards shown, as a person does. An answer must lead with both.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from engine.choices import Offer
from engine.coach import speed
from engine.coach.advice import followed_up
from engine.coach.chances import chance_of
from engine.coach.lines import after
from engine.coach.sight import sight_of
from engine.coach.thinking import Gap
from engine.coach.trials import Trials
from engine.position import Position
from engine.rules import Scoring
from engine.solver.search import Budget, Search, Verdict
from engine.solver.state import Problem

LEAD = 0.2  # of chance, that the answer must have over every other choice
_MARGIN, _SURE = 0.07, 2  # what a measured lead needs on top: a fixed part, and standard errors
_HOPEFUL = 0.35  # a smaller lead on a few fillings is not worth more of them
_SCREEN_FILLINGS, _THOROUGH_FILLINGS = (2, 5, 12), 24
# Work is counted, not timed, so that a seed always gives the same. A unit is about a microsecond.
_JOB_WORK, _SEARCH_WORK = 900_000, 150

Wins = dict[Offer, list[int]]  # after each tap, 0 or 1 for each filling


class _Effort(NamedTuple):
    """How much the loops at hand can afford."""

    nodes: int  # for one search
    node_work: float
    rating_work: float  # for each move that the coach rates
    fillings: tuple[int, ...]  # that the solver has met after each round
    games: tuple[int, ...]  # that the coach has played after each round


_PLAIN = _Effort(120, node_work=9, rating_work=55, fillings=(24, 48, 96), games=(32, 64))
_COMPILED = _Effort(1000, node_work=0.1, rating_work=0.4, fillings=(64, 128, 256), games=(2000,))


class Judge:
    """Judges taps for one job of a worker, and counts the `work` done.

    A puzzle needs at least `fewest` wrong choices.
    """

    def __init__(self, rng: random.Random, loops: speed.Loops, fewest: int = 2) -> None:
        self.rng, self.fewest, self.work = rng, fewest, 0.0
        self._loops, self._effort = loops, _PLAIN if loops is speed.PLAIN else _COMPILED

    @property
    def has_time(self) -> bool:
        return self.work < _JOB_WORK

    def verdict(self, position: Position) -> Verdict:
        """Decide a position with every card in view, if a short search can."""
        problem, budget = Problem(position), Budget(self._effort.nodes, loops=self._loops.solver)
        verdict = Search(problem, budget, problem.limit).run(budget.nodes).verdict
        self.work += _SEARCH_WORK + budget.spent * self._effort.node_work
        return verdict

    def may_cost(self, position: Position, tap: Offer) -> bool:
        """Whether a tap loses one of a few fillings that could be won before it."""
        return any(
            self.verdict(after(filling, tap)) is Verdict.LOSS
            and self.verdict(filling) is Verdict.WIN
            for filling in islice(fillings(position, self.rng), _SCREEN_FILLINGS[1])
        )

    def screened(
        self, position: Position, taps: Sequence[Offer], thorough: bool = False
    ) -> tuple[list[Offer], list[Offer]]:
        """Pick out the best taps, and those far behind them, by the solver on a few fillings.

        The worst tap comes first. Both lists are empty unless enough taps are far behind.
        Unless `thorough`, it gives up after very few fillings, and so misses some.
        """
        wins, dealt, done = dict.fromkeys(taps, 0), fillings(position, self.rng), 0
        for count in (_THOROUGH_FILLINGS,) if thorough else _SCREEN_FILLINGS:
            for filling in islice(dealt, count - done):
                for tap in taps if self.verdict(filling) is Verdict.WIN else ():
                    wins[tap] += self.verdict(after(filling, tap)) is not Verdict.LOSS
            most, done = max(wins.values()), count
            behind = [tap for tap in taps if most - wins[tap] >= _HOPEFUL * count]
            if len(behind) < self.fewest:
                return [], []
        return [tap for tap in taps if wins[tap] == most], sorted(behind, key=wins.__getitem__)

    def chances(
        self, position: Position, answer: Offer, wrong: Sequence[Offer]
    ) -> dict[Offer, float]:
        """Confirm an answer on new fillings, and give the coach's chance after each tap.

        It leaves out each wrong choice that the answer is not confirmed to lead, and is empty
        unless enough are left.
        """
        solved = self._by_solver(position, answer, wrong)
        led = _led(solved, answer)
        if len(led) < self.fewest:
            return {}
        relaxed = replace(position.rules, scoring=Scoring.RELAXED)  # so the coach plays to win
        trials = Trials(sight_of(position._replace(rules=relaxed, score=0)), self._loops)
        played = self._by_coach(trials, answer, led)
        chances = {tap: round(chance_of(trials.sight, wins), 3) for tap, wins in played.items()}
        # The answer must also serve a player who goes for the score, as most do.
        scoring = Trials(sight_of(position), self._loops)
        scored = scoring.outcomes(scoring.option_of(answer), self._effort.games[0], seed=0).wins
        self.work += scoring.work * self._effort.rating_work
        # Nobody does better than the solver, so this lead holds however well a wrong choice is
        # followed up.
        most = min(fmean(played[answer]), fmean(scored), chances[answer]) - LEAD - _MARGIN
        led = [tap for tap in _led(played, answer) if max(fmean(solved[tap]), chances[tap]) < most]
        return {tap: chances[tap] for tap in (answer, *led)} if len(led) >= self.fewest else {}

    def _by_solver(self, position: Position, answer: Offer, wrong: Sequence[Offer]) -> Wins:
        wins: Wins = {tap: [] for tap in (answer, *wrong)}
        dealt = fillings(position, self.rng)
        for count in self._effort.fillings:
            for filling in islice(dealt, count - len(wins[answer])):
                # A search that is cut short counts against the puzzle.
                wins[answer].append(self.verdict(after(filling, answer)) is Verdict.WIN)
                for tap in wrong:
                    wins[tap].append(self.verdict(after(filling, tap)) is not Verdict.LOSS)
            if _is_settled(wins, answer, self.fewest):
                break
        return wins

    def _by_coach(self, trials: Trials, answer: Offer, wrong: Sequence[Offer]) -> Wins:
        wins: Wins = {tap: [] for tap in (answer, *wrong)}
        follow_up = self._loops.work // 8
        # Only the wrong choices get the coach's follow-up, so the answer needs no clever one.
        options = {tap: followed_up(trials, tap, follow_up) for tap in wrong}
        options[answer] = trials.option_of(answer)
        for games in self._effort.games:
            seed = self.rng.getrandbits(30)
            for tap, option in options.items():
                wins[tap] += trials.outcomes(option, games - len(wins[tap]), seed).wins
            if _is_settled(wins, answer, self.fewest):
                break
        self.work += (trials.work + follow_up * len(wrong)) * self._effort.rating_work
        return wins


def fillings(position: Position, rng: random.Random) -> Iterator[Position]:
    """Deal the face-down cards anew, without end. There must be one, and no unseen stock.

    Each shuffle is used in all of its rotations, so every card comes up in every place.
    """
    cards = sorted(position.unseen())
    while True:
        rng.shuffle(cards)
        for turn in range(len(cards)):
            rest = iter(cards[turn:] + cards[:turn])
            piles = zip(position.columns, position.hidden, strict=True)
            columns = (bytes(islice(rest, down)) + pile[down:] for pile, down in piles)
            yield position._replace(columns=tuple(columns))


def _led(wins: Wins, answer: Offer) -> list[Offer]:
    """List the taps that the answer surely leads."""
    gaps = {tap: Gap.between(wins[answer], wins[tap]) for tap in wins}
    return [tap for tap, gap in gaps.items() if gap.mean - _SURE * gap.error >= LEAD + _MARGIN]


def _is_settled(wins: Wins, answer: Offer, fewest: int) -> bool:
    """Whether enough taps are surely led, or more fillings are unlikely to show that."""
    hopeful = [tap for tap in wins if fmean(wins[answer]) - fmean(wins[tap]) >= _HOPEFUL]
    return len(_led(wins, answer)) >= fewest or len(hopeful) < fewest
