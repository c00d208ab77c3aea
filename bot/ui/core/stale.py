"""Listens for changes, and notes which messages they have put out of date."""

from cachetools import TTLCache

from bot.facts.games import Kind, Outcome
from bot.play.changes import Change, GameChanged, PlayerErased, RaceChanged
from bot.ui.core.message import Editor

TOKEN_SECONDS = 15 * 60


class StaleMessages:
    """The timer takes what is noted here, so many changes cost one edit."""

    def __init__(self) -> None:
        self.every_race = True  # a restart may have lost word of a change
        self.races: set[int] = set()
        self.coops: dict[int, tuple[int, Outcome | None]] = {}  # with the state that is unshown
        self.timed_out: set[int] = set()  # games, whose boards are in `before_deadline`
        # The latest board of each game whose deadline may come while its player looks at it.
        self.before_deadline: TTLCache[int, Editor] = TTLCache(5000, TOKEN_SECONDS)

    def note(self, change: Change) -> None:
        match change:
            case PlayerErased():
                self.every_race = True
            case RaceChanged(race_id):
                self.races.add(race_id)
            case GameChanged(game_id, kind, _, race_id, version, outcome):
                if race_id is not None:
                    self.races.add(race_id)
                if kind is Kind.COOP:
                    self.coops[game_id] = (version, outcome)
                if outcome and game_id in self.before_deadline:
                    self.timed_out.add(game_id)

    def coop_shown(self, game_id: int, version: int, outcome: Outcome | None) -> None:
        """The answer to a tap has put this state on the channel's board."""
        if self.coops.get(game_id) == (version, outcome):
            del self.coops[game_id]
