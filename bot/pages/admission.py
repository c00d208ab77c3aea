"""How many requests the bot takes on at once. A quick "busy" is better than a late answer."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.facts.clock import Clock

MOST_AT_ONCE = 400
MOST_FOR_ONE_PLAYER = 6
# Used while answers are slow: a longer queue would only add deferrals, each a call to Discord.
MOST_WHEN_BEHIND = 80
_BEHIND_SECONDS = 0.3
# The bot is behind only once answers have been slow for this long, since a rush soon passes.
RUSH_SECONDS = 2.0
# Slow answers count as a new rush only if there were none for this long before them.
CALM_SECONDS = 10.0
_LONGEST_COUNTED = 1.0  # so that a few hard hints don't make it seem behind
_ANSWERS_AVERAGED = 30


class Admission:
    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._in_hand = 0
        self._per_player: Counter[int] = Counter()
        self._usual_seconds = 0.0
        self._first_slow_at = self._last_slow_at = -math.inf

    @property
    def is_full(self) -> bool:
        lasted = self._clock() - self._first_slow_at > RUSH_SECONDS
        behind = lasted and self._is_slow and not self._has_been_calm
        return self._in_hand >= (MOST_WHEN_BEHIND if behind else MOST_AT_ONCE)

    @property
    def _is_slow(self) -> bool:
        return self._usual_seconds > _BEHIND_SECONDS

    @property
    def _has_been_calm(self) -> bool:
        return self._clock() - self._last_slow_at > CALM_SECONDS

    def has_too_many(self, player_id: int) -> bool:
        return self._per_player[player_id] >= MOST_FOR_ONE_PLAYER

    def note_ready(self, seconds: float) -> None:
        """Record how long an answer took to make, without the time taken to send it."""
        change = min(seconds, _LONGEST_COUNTED) - self._usual_seconds
        self._usual_seconds += change / _ANSWERS_AVERAGED
        if self._is_slow:
            if self._has_been_calm:
                self._first_slow_at = self._clock()
            self._last_slow_at = self._clock()

    @contextmanager
    def holding(self, player_id: int) -> Iterator[None]:
        """Count a request as under way."""
        self._in_hand += 1
        self._per_player[player_id] += 1
        try:
            yield
        finally:
            self._in_hand -= 1
            self._per_player[player_id] -= 1
            if not self._per_player[player_id]:
                del self._per_player[player_id]
