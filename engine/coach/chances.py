"""From the network's estimate to how often the coach really wins."""

from engine.coach.kernel import CERTAIN
from engine.rules import Rules

# The network learned from play that foresees nothing. In Draw 3 with unlimited passes, foreseeing
# beats its odds by this factor, fitted on deals 1 to 1,000.
_DRAW_3_ODDS = 1.13


def chance_of(estimate: int, rules: Rules) -> float:
    """From 0 to 1. It is the coach's chance if it took over, which is above most people's."""
    wins = estimate * (_DRAW_3_ODDS if rules.draw == 3 and rules.passes is None else 1)
    return wins / (wins + (CERTAIN - estimate))
