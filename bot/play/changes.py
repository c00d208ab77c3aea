"""Word of each change, sent after its commit to whichever screens listen."""

import logging
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from bot.facts.games import Kind, Outcome

log = logging.getLogger(__name__)


class GameChanged(NamedTuple):
    """A game was begun, tapped, set waiting, brought back or ended."""

    game_id: int
    kind: Kind
    player_id: int | None
    race_id: int | None
    version: int
    outcome: Outcome | None


class RaceChanged(NamedTuple):
    """A race's stage or racers changed. A racer's move is a GameChanged."""

    race_id: int
    racers: frozenset[int]  # with one who has just left


class SettingsChanged(NamedTuple):
    player_id: int


class PlayerErased(NamedTuple):
    player_id: int


Change: TypeAlias = GameChanged | RaceChanged | SettingsChanged | PlayerErased
Listener: TypeAlias = Callable[[Change], None]


class Changes:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def subscribe(self, listener: Listener) -> None:
        """Add a listener. It is called with locks held, so it should only note what to do later."""
        self._listeners.append(listener)

    def announce(self, change: Change) -> None:
        for listener in self._listeners:
            try:
                listener(change)
            except Exception:
                # The change is committed, so its player must not be told that it failed.
                log.exception("A listener failed on %r", change)
