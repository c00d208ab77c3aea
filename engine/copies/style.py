"""How unlike its player a game is, going by that player's other games.

The player is taken to give each option a worth, the sum of a few weights, and to choose by it but
for slips: a conditional logit model, fitted by AdaGrad.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import exp, log, sqrt
from typing import TypeAlias

from engine.copies.decisions import Decision, Option, Sort
from engine.moves import HOME

_Traits: TypeAlias = list[tuple[int, float]]  # which weights count for an option, and how much

# A sort of move has the weight of its own number.
_FIRST, _FIRST_OF_SORT, _FIRST_PLACE, _COLUMN, _WEIGHTS = range(max(Sort) + 1, max(Sort) + 6)
_FEWEST_CHOICES, _MOST_CHOICES = 25, 300
_ROUNDS, _RATE = 8, 2.0
_LEARNT = 0.995


def surprise(decisions: Sequence[Decision], others: Sequence[Decision]) -> float | None:
    """Minus the logarithm of the chance of just these decisions. None with too few `others`."""
    now, before = _choices(decisions), _choices(others)
    if len(before) < _FEWEST_CHOICES:
        return None
    # This game is fitted too, so only what contradicts the others counts, and not what is new.
    weights, slips = _fit(now + before)
    return -sum(log((1 - slips) * _chances(weights, one)[0] + slips / len(one)) for one in now)


def _choices(decisions: Sequence[Decision]) -> list[list[_Traits]]:
    """The options of each, the chosen one first."""
    choices = [(one.chosen, *one.others) for one in decisions if one.others][:_MOST_CHOICES]
    return [[_traits(option, options) for option in options] for options in choices]


def _traits(option: Option, options: Sequence[Option]) -> _Traits:
    traits = [(option.sort, 1.0), (_COLUMN, min(option.source, HOME) / 2)]
    earlier = [other for other in options if other.order < option.order]
    if not earlier:
        traits.append((_FIRST, 1.0))
    if all(other.sort != option.sort for other in earlier):
        traits.append((_FIRST_OF_SORT, 1.0))
    if all(other.to >= option.to for other in options if other.card == option.card):
        traits.append((_FIRST_PLACE, 1.0))
    return traits


def _chances(weights: Sequence[float], options: Sequence[_Traits]) -> list[float]:
    worths = [sum(weights[n] * amount for n, amount in traits) for traits in options]
    best = max(worths)
    odds = [exp(worth - best) for worth in worths]
    total = sum(odds)
    return [one / total for one in odds]


def _fit(choices: Sequence[Sequence[_Traits]]) -> tuple[list[float], float]:
    """The weights, and the share of choices that are made at random."""
    weights, squares, slips = [0.0] * _WEIGHTS, [0.1] * _WEIGHTS, 0.1
    for _ in range(_ROUNDS):
        slipped = 0.0
        for options in choices:
            chances = _chances(weights, options)
            by_worth = (1 - slips) * chances[0]
            meant = by_worth / (by_worth + slips / len(options))
            slipped += 1 - meant
            if chances[0] > _LEARNT:
                continue
            slopes: defaultdict[int, float] = defaultdict(float)
            for at, (traits, chance) in enumerate(zip(options, chances, strict=True)):
                for n, amount in traits:
                    slopes[n] += meant * ((at == 0) - chance) * amount
            for n, slope in slopes.items():
                squares[n] += slope * slope
                weights[n] += _RATE * slope / sqrt(squares[n])
        slips = (slipped + 0.5) / (len(choices) + 5)  # never 0, as anyone may slip
    return weights, slips
