"""A game that is played on from a puzzle. It never ranks, and its cards stay secret."""

from bot.play.games.policy import Policy
from bot.play.puzzles.refusals import PuzzleRefusal
from bot.play.refusals import Refusal
from bot.store.games import SavedGame


class PuzzlePolicy(Policy):
    same_cards_for_many = True

    async def secrecy(self, saved: SavedGame) -> Refusal | None:
        # Its next move shows the answer, and others can meet a puzzle of the pool at any time.
        return Refusal(PuzzleRefusal.CARDS_ARE_SECRET)
