"""How many interactions the bot takes on. Past that, "busy" at once beats a late board."""

from collections import Counter

MOST_AT_ONCE = 300
MOST_FOR_ONE_PLAYER = 6
# While it is behind, a longer line would only end in deferrals, each a second call to Discord.
MOST_WHEN_BEHIND = 80
_BEHIND_SECONDS = 0.3
_LONGEST_COUNTED = 1.0  # so that a few hard hints don't make it seem behind
_ANSWERS_AVERAGED = 30


class Admission:
    def __init__(self) -> None:
        self._in_hand = 0
        self._per_player: Counter[int] = Counter()
        self._usual_seconds = 0.0

    @property
    def is_full(self) -> bool:
        behind = self._usual_seconds > _BEHIND_SECONDS
        return self._in_hand >= (MOST_WHEN_BEHIND if behind else MOST_AT_ONCE)

    def has_too_many(self, player_id: int) -> bool:
        return self._per_player[player_id] >= MOST_FOR_ONE_PLAYER

    def enter(self, player_id: int) -> None:
        self._in_hand += 1
        self._per_player[player_id] += 1

    def note_ready(self, seconds: float) -> None:
        """An answer took this long to make. The time that Discord takes over it doesn't count."""
        change = min(seconds, _LONGEST_COUNTED) - self._usual_seconds
        self._usual_seconds += change / _ANSWERS_AVERAGED

    def leave(self, player_id: int) -> None:
        self._in_hand -= 1
        self._per_player[player_id] -= 1
        if not self._per_player[player_id]:
            del self._per_player[player_id]
