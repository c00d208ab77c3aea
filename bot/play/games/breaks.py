"""The time since a game's last tap that its player spent away, which its clock leaves out."""

from typing import NamedTuple

from cachetools import LRUCache

from bot.store.games import SavedGame


class _Break(NamedTuple):
    tapped_at: float  # of the tap that it follows
    seconds: float = 0  # of the absences that are over
    since: float | None = None  # when the present one began


class Breaks:
    """Keeps each game's breaks until its next tap, which saves the clock. A restart loses them."""

    def __init__(self) -> None:
        self._by_game: LRUCache[int, _Break] = LRUCache(10_000)

    def begin(self, saved: SavedGame, now: float) -> None:
        if (known := self._of(saved)).since is None:
            self._by_game[saved.id] = known._replace(since=now)

    def end(self, saved: SavedGame, now: float) -> None:
        if (known := self._of(saved)).since is not None:
            self._by_game[saved.id] = _Break(known.tapped_at, known.seconds + now - known.since)

    def present_for(self, saved: SavedGame, now: float) -> float:
        """Count the seconds since the last tap, without the breaks."""
        _, away, since = self._of(saved)
        return max((now if since is None else min(since, now)) - saved.tapped_at - away, 0)

    def _of(self, saved: SavedGame) -> _Break:
        known = self._by_game.get(saved.id)
        return known if known and known.tapped_at == saved.tapped_at else _Break(saved.tapped_at)
