"""How much better "it followed that attempt" explains a game than "it was played alone"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple, TypeAlias

from engine.copies.decisions import Decision, Line, Option, Step
from engine.moves import HOME

Preferences: TypeAlias = frozenset[tuple[Step, Step]]
"""Each step that was taken, with each that was passed over for it."""

# The shares of its decisions in which a copy is taken to go its own way, and to swap two steps.
_STRAYS, _SWAPS = 0.03, 0.08
_IN_STEP = 1 - _STRAYS - _SWAPS
# Added to both sides of a habit's count. It grows each time that the player goes against one.
_DOUBT, _DOUBT_PER_LAPSE, _MOST_DOUBT = 0.1, 0.2, 2.0
_CROWD_DOUBT = 2.0  # a habit weighs as much as this many other players,
_CROWD_SHARE = 0.02  # and this share of them, so that a few copies don't make each other usual
_LOOKS_BACK = 3  # a step that was put off for longer is taken as skipped
_UNUSUAL = 0.5
_RAREST = 0.15  # no choice counts as rarer, so that one or two can never list a result
# The evidence in reaching the same win by the same steps, and the weight of each choice on the way.
_RETRACED, _RETRACED_WEIGHT = 2.0, 4.0
_OBVIOUS = 0.8  # likelier choices count for nothing there, or a long game would list itself
_SORT, _PLACE, _SIDE = -1, -2, -3  # names of habits; the order within a sort is named by that sort


class Likeness(NamedTuple):
    choices: int  # the decisions that had more than one option
    same: int  # of those, made as the other attempt made them
    unusual: int  # of those, the ones that the player would more likely not have made alone
    evidence: float  # roughly, the natural logarithm of the odds


def preferences(decisions: Iterable[Decision]) -> Preferences:
    return frozenset((one.chosen.step, other.step) for one in decisions for other in one.others)


def most_alike(player: Preferences, others: Iterable[Preferences]) -> list[Preferences]:
    """The others, beginning with those who least often chose the opposite."""
    opposite = {(b, a) for a, b in player}

    def disagreement(other: Preferences) -> float:
        against = len(other & opposite)
        return (against + 1) / (against + len(other & player) + 2)

    return sorted(others, key=disagreement)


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
    ways = [[_ways(one.chosen, other) for other in one.others] for one in decisions]
    counts = Counter(way for one in ways for other in one for way in other)
    tally = {way: (n, counts[way[0], way[2], way[1]]) for way, n in counts.items()}
    # Any move is to the left or the right of another, so a side explains only if it is kept to.
    held = {way for way, (kept, broken) in tally.items() if kept >= 5 * broken + 3}
    lapses = sum(
        any(tally[main][0] <= tally[main][1] and held.isdisjoint(side) for main, *side in one)
        for one in ways
    )
    doubt = min(_DOUBT + _DOUBT_PER_LAPSE * lapses, _MOST_DOUBT)
    shares = {
        way: (kept + doubt) / (kept + broken + 2 * doubt) if way[0] != _SIDE or way in held else 0
        for way, (kept, broken) in tally.items()
    }
    return [[max(map(shares.__getitem__, other)) for other in one] for one in ways]


def _ways(chosen: Option, other: Option) -> tuple[tuple[int, int, int], ...]:
    """The rules of thumb that would pick `chosen`. Swapping the last two numbers opposes a rule."""
    main: tuple[int, int, int]
    if chosen.sort != other.sort:
        main = _SORT, chosen.sort, other.sort
    elif chosen.card == other.card:
        main = _PLACE, chosen.to < other.to, chosen.to > other.to
    else:
        main = chosen.sort, chosen.order < other.order, chosen.order > other.order
    if chosen.source == other.source or max(chosen.source, other.source) >= HOME:
        return (main,)
    return main, (_SIDE, chosen.source < other.source, chosen.source > other.source)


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


def follows(decisions: Sequence[Decision], line: Line) -> list[float]:
    """How likely each decision was for someone following the line: mostly, its next step."""
    waiting: dict[Step, list[int]] = {}
    for at, step in enumerate(line.steps):
        waiting.setdefault(step, []).append(at)
    found, reached = [], 0
    for chosen, others, _ in decisions:
        places = waiting.get(chosen.step)
        if not places:
            # A card that goes home one move early may not be safe yet, and so makes a step.
            found.append(_SWAPS if line.safe.get(chosen.step) in (reached, reached + 1) else 0.0)
            continue
        at = min(places, key=lambda place: abs(place - reached))
        places.remove(at)
        before = range(min(reached, at) - _LOOKS_BACK, at)
        passed = [n for other in others for n in waiting.get(other.step, ()) if n in before]
        found.append(_IN_STEP if not passed else _SWAPS if passed == [at - 1] else 0.0)
        reached = at + 1
    return found


def likeness(
    decisions: Sequence[Decision],
    following: Sequence[float],
    alone: Sequence[float],
    at_least: float,
) -> Likeness:
    """The evidence is taken where it is highest, after `at_least` decisions or later."""
    choices = same = unusual = 0
    total = highest = 0.0
    for made, (one, if_following, if_alone) in enumerate(
        zip(decisions, following, alone, strict=True), 1
    ):
        if one.others:
            choices += 1
            same += if_following == _IN_STEP
            unusual += if_following == _IN_STEP and if_alone < _UNUSUAL
            total += log(_STRAYS + if_following / max(if_alone, _RAREST))
        if made >= at_least:
            highest = max(highest, total)
    return Likeness(choices, same, unusual, highest)


def never_strays(decisions: Sequence[Decision], following: Sequence[float]) -> bool:
    return all(chance for one, chance in zip(decisions, following, strict=True) if one.others)


def retracing(alone: Sequence[float]) -> float:
    """The evidence in a game that is another's win all the way, but for swaps.

    Someone who slips on their own seldom comes back to the same line. So here a swap counts for
    copying, like any choice that is unlike the player.
    """
    surprise = sum(log(_OBVIOUS / max(chance, _RAREST)) for chance in alone if chance < _OBVIOUS)
    return _RETRACED + _RETRACED_WEIGHT * surprise
