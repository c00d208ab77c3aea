"""Who listens for which changes, so that a move is not offered to every open page."""

from collections.abc import Hashable
from typing import Generic, Literal, TypeAlias, TypeVar

from bot.play.changes import Change, GameChanged, RaceChanged, SettingsChanged

Topic: TypeAlias = tuple[Literal["player", "game", "race"], int | None]
_Listener = TypeVar("_Listener", bound=Hashable)


class Listeners(Generic[_Listener]):
    def __init__(self) -> None:
        self._topics: dict[_Listener, tuple[Topic, ...]] = {}
        self._by_topic: dict[Topic, set[_Listener]] = {}

    def set_topics(self, listener: _Listener, topics: tuple[Topic, ...]) -> bool:
        """Set what a listener hears about, and return whether that has changed."""
        if self._topics.get(listener) == topics:
            return False
        self.remove(listener)
        self._topics[listener] = topics
        for topic in topics:
            self._by_topic.setdefault(topic, set()).add(listener)
        return True

    def remove(self, listener: _Listener) -> None:
        for topic in self._topics.pop(listener, ()):
            self._by_topic[topic].remove(listener)
            if not self._by_topic[topic]:
                del self._by_topic[topic]

    def of(self, change: Change) -> set[_Listener]:
        topics: list[Topic]
        if isinstance(change, GameChanged):
            topics = [
                ("player", change.player_id),
                ("game", change.game_id),
                ("race", change.race_id),
            ]
        elif isinstance(change, RaceChanged):
            topics = [("race", change.race_id)]
            topics += [("player", racer) for racer in change.racers]
        elif isinstance(change, SettingsChanged):
            topics = [("player", change.player_id)]
        else:
            return set(self._topics)  # an erased name may be in anyone's sight
        return {listener for topic in topics for listener in self._by_topic.get(topic, ())}
