"""From the network's estimate to how often the coach really wins."""

from engine.coach.kernel import CERTAIN
from engine.rules import Rules

# The network learned from play that foresees nothing, so the coach beats its odds by this factor.
# By draw, and whether passes are limited.
_ODDS = {(1, False): 1.0, (3, False): 1.0, (1, True): 1.0, (3, True): 1.0}


def chance_of(estimate: int, rules: Rules) -> float:
    """From 0 to 1. It is the coach's chance if it took over, which is above most people's."""
    wins = estimate * _ODDS[rules.draw, rules.passes is not None]
    return wins / (wins + CERTAIN - estimate)
