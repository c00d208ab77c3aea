"""From how often the quick player wins to how often the coach does."""

from collections.abc import Sequence

from engine.coach.sight import Sight

# By the draw: the coach's odds at the deal against the quick player's, roughly.
_ODDS = {1: 1.35, 3: 2.15}
_FACE_DOWN = 21


def chance_of(sight: Sight, wins: Sequence[int]) -> float:
    """Estimate the coach's chance from 0 to 1, given the quick player's wins on some fillings.

    It is 0 or 1 only once every card has been seen.
    """
    if not sight.unseen:
        return float(wins[0])
    # The fewer cards are face down, the fewer choices are left in which the coach does better.
    edge: float = _ODDS[sight.rules.draw] ** (sum(sight.view.hidden) / _FACE_DOWN)
    won, lost = (sum(wins) + 0.1) * edge, len(wins) - sum(wins) + 0.1
    return won / (won + lost)
