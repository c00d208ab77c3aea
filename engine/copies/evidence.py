"""How much better "it followed that attempt" explains a game than "it was played alone"."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import NamedTuple, TypeAlias

from engine.copies.decisions import Decision, Option, Step

Preferences: TypeAlias = frozenset[tuple[Step, Step]]
"""Each step that was taken, with each that was passed over for it."""

_STRAYS = 0.15  # the share of its decisions in which a copy is taken to go its own way
_HABIT_DOUBT = 0.3  # added to both sides of a habit's count
_CROWD_DOUBT = 2.0  # a habit weighs as much as this many other players,
_CROWD_SHARE = 0.02  # and this share of them, so that a few copies don't make each other usual
_LOOKS_BACK = 3  # a step that was put off for longer is taken as skipped
_UNUSUAL = 0.5


class Likeness(NamedTuple):
    choices: int  # the decisions that had more than one option
    same: int  # of those, made as the other attempt made them
    unusual: int  # of those, the ones that the player would more likely not have made alone
    evidence: float  # the natural logarithm of the odds, where in the game they were highest


def preferences(decisions: Iterable[Decision]) -> Preferences:
    return frozenset((one.chosen.step, other.step) for one in decisions for other in one.others)


class Crowd:
    """How many players of a deal preferred one step to another."""

    def __init__(self, players: Sequence[Preferences]) -> None:
        self._counts = Counter(pair for player in players for pair in player)
        self._doubt = _CROWD_DOUBT + _CROWD_SHARE * len(players)

    def share(self, a: Step, b: Step, habit: float, without: Sequence[Preferences]) -> float:
        """Who take `a` before `b`. With few players to go by, it stays near `habit`."""
        ahead, behind = self._counts[a, b], self._counts[b, a]
        for player in without:
            ahead -= (a, b) in player
            behind -= (b, a) in player
        return (ahead + self._doubt * habit) / (ahead + behind + self._doubt)


def habits(decisions: Sequence[Decision]) -> list[list[float]]:
    """For each option passed over, how well this player's own ways explain that."""
    ways = [[list(_ways(one.chosen, other)) for other in one.others] for one in decisions]
    counts = Counter(way for one in ways for other in one for way in other)
    shares = {
        (name, a, b): (n + _HABIT_DOUBT) / (n + counts[name, b, a] + 2 * _HABIT_DOUBT)
        for (name, a, b), n in counts.items()
    }
    return [[max(shares[way] for way in other) for other in one] for one in ways]


def _ways(chosen: Option, other: Option) -> Iterator[tuple[str, int, int]]:
    """The rules of thumb that would pick `chosen`. Swapping its numbers gives a rule's opposite."""
    if chosen.sort != other.sort:
        yield "sort", chosen.sort, other.sort
    elif chosen.card == other.card:
        yield "place", chosen.to < other.to, chosen.to > other.to
    else:
        yield f"order {chosen.sort}", chosen.order < other.order, chosen.order > other.order
    if chosen.source != other.source and chosen.sort == other.sort:
        yield "side", chosen.source < other.source, chosen.source > other.source


def chances(
    decisions: Sequence[Decision],
    own: Sequence[Sequence[float]],
    crowd: Crowd,
    without: Sequence[Preferences],
) -> list[float]:
    """How likely each decision was for someone playing alone: by habit, or as others do here."""
    found = []
    for one, by_habit in zip(decisions, own, strict=True):
        odds = 0.0
        for other, habit in zip(one.others, by_habit, strict=True):
            share = max(habit, crowd.share(one.chosen.step, other.step, habit, without))
            odds += (1 - share) / share
        found.append(1 / (1 + odds))
    return found


def follows(decisions: Sequence[Decision], line: Sequence[Step]) -> list[bool]:
    """Whether each decision took the next of the line's steps that was to be had."""
    waiting: dict[Step, list[int]] = {}
    for at, step in enumerate(line):
        waiting.setdefault(step, []).append(at)
    found, reached = [], 0
    for chosen, others in decisions:
        places = waiting.get(chosen.step)
        if not places:
            found.append(False)
            continue
        at = min(places, key=lambda place: abs(place - reached))
        places.remove(at)
        passed = range(min(reached, at) - _LOOKS_BACK, at)
        found.append(not any(n in passed for other in others for n in waiting.get(other.step, ())))
        reached = at + 1
    return found


def likeness(
    decisions: Sequence[Decision], followed: Sequence[bool], alone: Sequence[float]
) -> Likeness:
    choices = same = unusual = 0
    total = highest = 0.0
    for one, agreed, chance in zip(decisions, followed, alone, strict=True):
        if one.others:
            choices += 1
            same += agreed
            unusual += agreed and chance < _UNUSUAL
            total += log(_STRAYS + (1 - _STRAYS) * agreed / chance)
            highest = max(highest, total)
    return Likeness(choices, same, unusual, highest)
