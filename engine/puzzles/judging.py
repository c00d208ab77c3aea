"""Measures how often each tap wins, over fillings of the unseen cards, with two different players.

The solver sees every card, so a tap that it loses with can't be saved by any later move. The coach
sees only the cards shown, as a person does. An answer must lead with both.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean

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
_MARGIN, _SURE = 0.04, 2  # added to that: a fixed part, and standard errors
_NODES, _SETUP_NODES = 300, 25  # the most for one search, and what starting one is counted as
_SCREEN_FILLINGS, _SCREEN_LEAD = (2, 5, 12), 0.33
_FILLINGS = {False: (24, 48, 96), True: (64, 128, 256)}  # by whether the loops are compiled
_GAMES = {False: (32, 64), True: (2000,)}


class Judge:
    """Judges taps from the cards shown alone, and counts its `work` in the solver's nodes."""

    def __init__(self, rng: random.Random, loops: speed.Loops) -> None:
        self.rng, self.loops, self.work = rng, loops, 0
        self.compiled = loops is not speed.PLAIN

    def verdict(self, position: Position) -> Verdict:
        """Decide a position with every card in view, if a short search can."""
        problem, budget = Problem(position), Budget(_NODES, loops=self.loops.solver)
        verdict = Search(problem, budget, problem.limit).run(_NODES).verdict
        self.work += budget.spent + _SETUP_NODES
        return verdict

    def screened(
        self, position: Position, taps: Sequence[Offer]
    ) -> tuple[list[Offer], list[Offer]]:
        """Pick out the best taps, and those far behind them, by the solver on a few fillings.

        Both lists are empty unless at least two taps are far behind.
        """
        wins, fillings, done = dict.fromkeys(taps, 0), self._fillings(position), 0
        for count in _SCREEN_FILLINGS:
            for filling in islice(fillings, count - done):
                for tap in taps:
                    wins[tap] += self.verdict(after(filling, tap)) is not Verdict.LOSS
            most, done = max(wins.values()), count
            behind = [tap for tap in taps if most - wins[tap] >= _SCREEN_LEAD * count]
            if len(behind) < 2:
                return [], []
        return [tap for tap in taps if wins[tap] == most], sorted(behind, key=wins.__getitem__)

    def chances(
        self, position: Position, answer: Offer, wrong: Sequence[Offer]
    ) -> dict[Offer, float]:
        """Confirm an answer on new fillings, and give the coach's chance after each tap.

        The result leaves out each wrong choice that the answer is not confirmed to lead.
        """
        solved = self._solved(position, answer, wrong)
        if len(solved) < 3:
            return {}
        relaxed = replace(position.rules, scoring=Scoring.RELAXED)
        trials = Trials(sight_of(position._replace(rules=relaxed, score=0)), self.loops)
        options = {tap: followed_up(trials, tap, self.loops.work // 8) for tap in solved}
        wins: dict[Offer, list[int]] = {tap: [] for tap in solved}
        for games in _GAMES[self.compiled]:
            seed = self.rng.getrandbits(30)
            for tap in wins:
                wins[tap] += trials.outcomes(options[tap], games - len(wins[tap]), seed).wins
                self.work += 0 if self.compiled else 200 * games
                # The best that anyone could do after a wrong choice is what the solver does.
                if (
                    tap == answer
                    and fmean(wins[tap]) - LEAD < sorted(map(fmean, solved.values()))[1]
                ):
                    return {}
            if _is_settled(wins, answer):
                break
        ceiling = fmean(wins[answer]) - LEAD
        led = [tap for tap in _led(wins, answer) if fmean(solved[tap]) <= ceiling]
        return {tap: chance_of(trials.sight, wins[tap]) for tap in (answer, *led)}

    def _solved(
        self, position: Position, answer: Offer, wrong: Sequence[Offer]
    ) -> dict[Offer, list[int]]:
        """Give the solver's wins after the answer, and after each wrong choice that it leads."""
        wins: dict[Offer, list[int]] = {tap: [] for tap in (answer, *wrong)}
        fillings = self._fillings(position)
        for count in _FILLINGS[self.compiled]:
            for filling in islice(fillings, count - len(wins[answer])):
                for tap in wins:
                    # A search that is cut short counts against the puzzle.
                    verdict = self.verdict(after(filling, tap))
                    won = verdict is Verdict.WIN if tap == answer else verdict is not Verdict.LOSS
                    wins[tap].append(won)
            if _is_settled(wins, answer):
                break
        return {tap: wins[tap] for tap in (answer, *_led(wins, answer))}

    def _fillings(self, position: Position) -> Iterator[Position]:
        """Deal the unseen cards anew, without end.

        Each shuffle is used in all of its rotations, so every card comes up in every place.
        """
        cards = sorted(position.unseen())
        while True:
            self.rng.shuffle(cards)
            for turn in range(len(cards)):
                rest = iter(cards[turn:] + cards[:turn])
                piles = zip(position.columns, position.hidden, strict=True)
                columns = (bytes(islice(rest, down)) + pile[down:] for pile, down in piles)
                yield position._replace(columns=tuple(columns))


def _led(wins: dict[Offer, list[int]], answer: Offer) -> list[Offer]:
    """List the taps that the answer surely leads."""
    gaps = {tap: Gap.between(wins[answer], wins[tap]) for tap in wins}
    return [tap for tap, gap in gaps.items() if gap.mean - _SURE * gap.error >= LEAD + _MARGIN]


def _is_settled(wins: dict[Offer, list[int]], answer: Offer) -> bool:
    """Whether two taps are surely led, or more fillings are unlikely to show that."""
    hopeful = [tap for tap in wins if fmean(wins[answer]) - fmean(wins[tap]) > LEAD + 3 * _MARGIN]
    return len(_led(wins, answer)) > 1 or len(hopeful) < 2
