"""Strong players agree on moves that few others find, and so does the coach."""

from collections.abc import Sequence

from engine.coach import speed
from engine.coach.advice import decided
from engine.coach.sight import sight_of
from engine.coach.thinking import Thinker
from engine.copies.decisions import Decision
from engine.moves import Move

_FOUND = 0.8  # the chance that a strong player finds the coach's move
_WORK = 1000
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
    found = decided(Thinker(sight_of(decision.position), _WORK, speed.PLAIN))
    move = Move(decision.chosen.card, decision.chosen.to)
    return any(tap.move == move for best in found[:1] for tap in best.line)
