"""A racer's game: ranked as a free one, on real time, and secret until the race is over."""

from dataclasses import dataclass

from bot.facts.ranking import Leaderboard
from bot.play.accounts.players import Caller
from bot.play.games.policy import Policy
from bot.play.games.verbs import Tap
from bot.play.refusals import Refusal
from bot.play.together.refusals import GroupRefusal
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.together import races
from engine.rules import Difficulty


@dataclass(eq=False, repr=False)
class RacePolicy(Policy):
    same_cards_for_many = True

    _db: Database

    async def check_tap(self, who: Caller, saved: SavedGame, tap: Tap) -> None:
        await super().check_tap(who, saved, tap)
        if who.at_table and saved.ranked and saved.race_id is not None:
            race = await races.load(self._db.read, saved.race_id)
            if race is not None and race.chat_only:
                raise Refusal(GroupRefusal.RACE_KEPT_TO_CHAT)

    def leaderboard(self, saved: SavedGame) -> Leaderboard | None:
        """An easy deal is kept off Free play, so it can count only as a race won."""
        easy = saved.ranked and saved.difficulty is Difficulty.EASY
        return Leaderboard.RACES if easy else super().leaderboard(saved)

    def on_real_time(self, saved: SavedGame) -> bool:
        return saved.ranked

    async def secrecy(self, saved: SavedGame) -> Refusal | None:
        race = await races.load(self._db.read, saved.race_id) if saved.race_id else None
        return Refusal(GroupRefusal.RACE_DEAL_SECRET) if race and not race.is_over else None
