"""Strong players agree on moves that few others find, and so does the coach."""

from collections.abc import Sequence

from engine.coach import speed
from engine.coach.sight import sight_of
from engine.coach.trials import Trials
from engine.copies.decisions import Decision
from engine.moves import Move

_FOUND = 0.8  # the chance that a strong player finds the coach's move
_AS_GOOD = 3  # points behind the best-rated move
_MOST_ASKED = 60


def with_coach(decisions: Sequence[Decision], alone: Sequence[float]) -> list[float]:
    """The same chances, but no move that the coach would make counts as unlikely."""
    chances = list(alone)
    for at in [at for at, chance in enumerate(alone) if chance < _FOUND][:_MOST_ASKED]:
        if _coach_agrees(decisions[at]):
            chances[at] = _FOUND
    return chances


def _coach_agrees(decision: Decision) -> bool:
    # So little work is not worth waiting for the compiled loops.
    trials = Trials(sight_of(decision.position), speed.PLAIN)
    move = Move(decision.chosen.card, decision.chosen.to)
    good = [option for option in trials.options(every=True) if option.gain > -_AS_GOOD]
    return any(tap.move == move for option in good for tap in trials.taps_of(option))
