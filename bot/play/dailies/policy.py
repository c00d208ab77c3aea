"""A daily: the first attempt on its day is ranked, and its cards are secret until it closes."""

from dataclasses import dataclass

from bot.facts.clock import Clock, closes_at
from bot.facts.ranking import Leaderboard
from bot.play.dailies.refusals import StillOpen
from bot.play.games.policy import Policy
from bot.play.refusals import Refusal
from bot.store.games import SavedGame


@dataclass(eq=False, repr=False)
class DailyPolicy(Policy):
    same_cards_for_many = True

    _clock: Clock

    def leaderboard(self, saved: SavedGame) -> Leaderboard | None:
        return Leaderboard.DAILIES if saved.ranked else None

    async def secrecy(self, saved: SavedGame) -> Refusal | None:
        assert saved.day is not None
        until = closes_at(saved.day)
        return Refusal(StillOpen(until)) if self._clock() < until else None
